def test_a_text_file_is_extracted(server):
    reply = server.post("/v1/extract", files={"file": ("note.txt", b"Aspirin eases headache.")})
    assert [entity["text"] for entity in reply.json()["entities"]] == ["Aspirin", "headache"]
