"""Steps through a list of tokens."""

from booktools.tex.tokens import Tokens


class Unreadable(ValueError):
    """The TeX has an unknown symbol, or notation that we do not evaluate."""


class Unknown(Unreadable):
    """A symbol has no value."""

    def __init__(self, name: str) -> None:
        super().__init__(f"no value for {name}")
        self.name = name


class Cursor:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.position = 0

    def peek(self) -> str:
        return self.tokens[self.position] if self.position < len(self.tokens) else ""

    def take(self) -> str:
        token = self.peek()
        if not token:
            raise Unreadable("it ends too early")
        self.position += 1
        return token

    def accept(self, token: str) -> bool:
        found = self.peek() == token
        self.position += found
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise Unreadable(f"expected {token or 'the end'}, found {self.peek() or 'the end'}")

    def group(self) -> Tokens:
        """A TeX argument: one token, or all between a pair of braces."""
        if not self.accept("{"):
            return (self.take(),)
        start, depth = self.position, 1
        while depth:
            token = self.take()
            depth += (token == "{") - (token == "}")
        return self.tokens[start : self.position - 1]
