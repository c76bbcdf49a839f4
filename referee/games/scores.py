"""Scores may be fractions. They are rounded, so that float noise never decides a tie."""


def round_score(score: float) -> float:
    """To nine decimals and fifteen digits, and as an `int` if that is whole."""
    if type(score) is int:
        return score
    score = round(float(f"{float(score):.15g}"), 9)
    return int(score) if score.is_integer() else score


def in_decimals(number: float) -> str:
    """With no exponent, which not every bot or YAML library would read."""
    text = str(number)
    if "e" not in text:
        return text
    from decimal import Decimal

    return format(Decimal(text), "f")
