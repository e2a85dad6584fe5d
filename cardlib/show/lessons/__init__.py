"""The pictures and widgets that belong to one lesson each."""

__all__: list[str] = []
