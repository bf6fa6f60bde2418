"""The words that open the parts of a title page."""

import re

END_OF_HEAD = r"(?:\s*[:.|—–-]+\s*|\s+(?![a-z]{2})|$)"
ABSTRACT_HEAD = re.compile(
    r"\W{0,2}(?:[Aa](?i: ?b ?s ?t ?r ?a ?c ?t)|S(?i: ?u ?m ?m ?a ?r ?y)(?=$|\s?[:.—–]|\s[A-Z])"
    rf"|R(?i:esum(?:o|en)|ésumé)|Zusammenfassung){END_OF_HEAD}"
)
KEYWORDS_HEAD = re.compile(
    r"\W{0,2}(?=[A-Zk])(?i:k ?e ?y[ -]?w ?o ?r ?d ?s?(?: and phrases)?|(?:index|key|indexing) terms"
    r"|additional key words and phrases|palavras[- ]chaves?|palabras clave|mots[- ]clés"
    r"|descriptors|descritores|schlüsselwörter)(?:\s*[:.|—–-]+\s*|\s+|$)"
)
AFTER_ABSTRACT = re.compile(
    r"(?=[A-Z\d])(?i:citation|received|copyright|cite this|(?:how )?to cite|pacs|jel|msc|ams"
    r"|ccs concepts|(?:\d{4} )?(?:acm|mathematics) (?:subject|reference)|categories and subject"
    r"|author summary|graphical abstract|highlights|(?:plain language|lay) \w+|abbreviations"
    r"|subject index|correspond(?:ence|ing author)|article history|doi)\b(?! [a-z])|©"
)
FIRST_PART = r"background|introduction|context|objectives?|purposes?|aims?|rationale|importance"
LATER_PART = (
    r"objectives?|purposes?|aims?|(?:\w+ and )?method\w*|(?:study |experimental |research )?design"
    r"|settings?|participants|patients|subjects|interventions?|(?:main|primary|key|principal) \w+"
    r"|results?|findings|conclusions?|discussion|interpretation|significance|limitations"
    r"|implications|funding|case \w+|(?:\w+ ){1,2}registration|level of evidence|outcomes?"
)
END_OF_PART = r"(?:(?:/| and | & )[A-Za-z ]{1,25})?(?:\s?[:.—–]|$|\s[A-Z\d])"
OPENS_ABSTRACT = re.compile(rf"(?=[A-Z])(?i:{FIRST_PART}){END_OF_PART}")
OPENS_LATER_PART = re.compile(rf"(?=[A-Z])(?i:{LATER_PART}){END_OF_PART}")
FIRST_HEADING = re.compile(r"(?i:(?:[1I]\W{0,3})?(?:introduction|background)\W?$|[1I]\W{1,3}intro)")
