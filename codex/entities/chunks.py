"""What lies around a token beyond a tagger's window, which the pieces of `NF-kappa B` use up.

A chunk is a run of words between function words or punctuation: roughly a noun phrase.
"""

from itertools import pairwise

from codex.entities.tokens import Sentence

FUNCTION_WORDS = """
    a an the this that these those our their its we it they which who both each all such of in on at
    to for from by with without into via as than between through during after before under over
    within and or but not nor when where while whereas if also is are was were be been has have had
    can may could will would do does did using used use"""
BREAKS = frozenset([*FUNCTION_WORDS.split(), *',.;:()[]?!“”‘"='])


def chunk_columns(sentence: Sentence) -> dict[str, list[str]]:
    """For each token: its chunk's last word, the breaks around the chunk, the next word after a
    space if the next token has none, and itself with the token before."""
    words, gaps, length = sentence.words, sentence.gaps, len(sentence.words)
    lower = [word.lower() for word in words]
    heads, around, following = [""] * length, [""] * length, [""] * length
    first = 0
    for stop in [*(at for at, word in enumerate(lower) if word in BREAKS), length]:
        if first < stop:
            before = lower[first - 1] if first else "^"
            heads[first : stop - 1] = [words[stop - 1]] * (stop - 1 - first)
            around[first:stop] = [f"{before} {words[stop] if stop < length else '$'}"] * (
                stop - first
            )
        first = stop + 1
    ahead = ""
    for at in range(length - 1, 0, -1):
        if gaps[at]:
            ahead = words[at]
        else:
            following[at - 1] = ahead
    pairs = list(map(" ".join, pairwise(["^", *lower])))
    return {"head": heads, "around": around, "following": following, "pair": pairs}
