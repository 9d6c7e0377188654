"""Give one form of a word the letter case of another."""


def capitalize(word: str) -> str:
    return "-".join(map(str.capitalize, word.split("-")))


def copy_capitals(form: str, model: str) -> str:
    """The lower-case form, with a capital wherever the model has one."""
    if model.islower():
        return form
    if model[1:].islower():
        return form.capitalize() if model[0].isupper() else form
    letters = (a.upper() if b.isupper() else a for a, b in zip(form, model, strict=False))
    return "".join(letters) + form[len(model) :]


def match_case(form: str, model: str) -> str:
    """As `copy_capitals`, for a form whose parts may be longer or shorter than the model's."""
    if model.isupper() and len(model) > 1:
        return form.upper()
    if "-" in model and form.count("-") == model.count("-"):
        return "-".join(map(match_case, form.split("-"), model.split("-")))
    return copy_capitals(form, model)
