"""Each holds its commands, its screens, its unasked messages and its sentences.

discord.py reads the annotations of commands at run time, so their modules do not postpone them.
"""
