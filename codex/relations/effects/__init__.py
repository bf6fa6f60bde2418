"""Which chemicals induce which diseases, judged from an abstract as a whole.

An abstract often names the drug in one sentence and the harm in another, and it names its subject
more often, and earlier, than the drugs that are only given along with it.
"""
