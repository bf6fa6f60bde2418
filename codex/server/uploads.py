"""An uploaded file as something that a worker can be given."""

from pathlib import PureWindowsPath

from fastapi import Form, UploadFile

from codex.pipeline.inputs import UNNAMED, Content

LONGEST_NAME = 255
MULTIPART = Form(media_type="multipart/form-data")


async def content_of(upload: UploadFile) -> Content:
    """The name is only a label. Some clients send a whole path, with either kind of slash."""
    name = PureWindowsPath(upload.filename or "").name[-LONGEST_NAME:]
    return Content(await upload.read(), name or UNNAMED)
