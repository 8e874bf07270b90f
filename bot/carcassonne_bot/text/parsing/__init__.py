"""Reading what people type. Each parser gives a value, or raises `Declined` with an example.

Units and keywords are English in every locale, so the examples are not translated.
"""
