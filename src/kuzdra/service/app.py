"""The routes, and each kind of error as one line of JSON."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from http import HTTPStatus
from importlib.resources import files
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

import kuzdra
from kuzdra.service import questions, results
from kuzdra.service.guard import JSON, Guard, refusal
from kuzdra.service.lanes import Lanes
from kuzdra.service.questions import MAX_CHARACTERS, Question
from kuzdra.service.results import Answer

_ENDPOINTS: dict[str, tuple[type[Question], Any]] = {
    "tag": (questions.Tag, Answer[results.TaggedText]),
    "lemmatize": (questions.Lemmatize, Answer[list[str]]),
    "groups": (questions.Groups, Answer[list[results.LemmaGroup]]),
    "phrases": (questions.Phrases, Answer[list[results.Phrase]]),
    "export": (questions.Export, Answer[str]),
    "alternatives": (questions.Alternatives, Answer[list[results.Alternative]]),
    "analyze": (questions.Analyze, Answer[list[results.Reading]]),
    "inflect": (questions.Inflect, Answer[str | None]),
    "agree": (questions.Agree, Answer[str | None]),
}
_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_UNPROCESSABLE = 422


def create_app(
    tagger: kuzdra.Tagger, *, names: Iterable[str] = (), is_public: bool = False
) -> FastAPI:
    """The service as an ASGI app. `names` and `is_public` are the `Guard`'s."""
    app = FastAPI(
        title="kuzdra",
        version=kuzdra.__version__,
        summary="Parts of speech, morphological features and lemmas, in context.",
        responses={"4XX": {"model": results.Refusal, "description": "A refused request"}},
        generate_unique_id_function=lambda route: route.name,
        # These pages would load scripts from a CDN, and telemetry can record requests.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(Guard, names=names, is_public=is_public)
    app.exception_handler(HTTPException)(_http_error)
    app.exception_handler(RequestValidationError)(_invalid_body)
    app.exception_handler(kuzdra.InputError)(_bad_input)

    lanes = Lanes(tagger)
    for name, (kind, answer) in _ENDPOINTS.items():
        route = app.post(
            f"/{name}", name=name, description=inspect.getdoc(kind), response_model=answer
        )
        route(_endpoint(kind, lanes))

    @app.get("/health")
    async def health() -> results.Health:
        """Answers as soon as the model is loaded."""
        return results.Health("ok", kuzdra.__version__, tagger.card["name"], tagger.tagset)

    _add_page(app)
    return app


def _endpoint(kind: type[Question], lanes: Lanes) -> Callable[..., Awaitable[Response]]:
    async def endpoint(question: kind) -> Response:  # type: ignore[valid-type]
        return await _answer(question, lanes)

    return endpoint


async def _answer(question: Question, lanes: Lanes) -> Response:
    if sum(map(len, question.texts)) > MAX_CHARACTERS:
        reason = f"texts: at most {MAX_CHARACTERS} characters in all; send them in parts"
        return refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)
    return Response(await lanes.answer(question), media_type=JSON)


def _add_page(app: FastAPI) -> None:
    def add(path: str, content: bytes, media_type: str) -> None:
        async def send(_: Request) -> Response:
            return Response(content, headers=_PAGE_HEADERS, media_type=media_type)

        app.add_route(path, send, include_in_schema=False)

    for file in files("kuzdra.service").joinpath("page").iterdir():
        if media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]):
            path = "/" if file.name == "index.html" else f"/page/{file.name}"
            add(path, file.read_bytes(), media_type)


async def _http_error(request: Request, error: HTTPException) -> Response:
    reason = error.detail
    if isinstance(error.__cause__, UnicodeDecodeError):
        reason = "the body is not in UTF-8"
    elif error.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
        reason = f"POST to /{', /'.join(_ENDPOINTS)}, or GET /, /health, /openapi.json"
    return refusal(error.status_code, reason, error.headers)


async def _invalid_body(request: Request, error: RequestValidationError) -> Response:
    if isinstance(error.body, bytes):  # FastAPI did not take it for JSON
        reason = f"send JSON, with the header Content-Type: {JSON}"
        return refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, reason)
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"][1:]))
    if first["type"] == "json_invalid":
        reason = f"the body is no JSON: {first['ctx']['error']} (character {place})"
        return refusal(HTTPStatus.BAD_REQUEST, reason)
    if not place:
        return refusal(_UNPROCESSABLE, 'the body must be an object such as {"texts": ["..."]}')
    if first["type"] == "string_unicode":
        return refusal(_UNPROCESSABLE, f"{place}: half of a surrogate pair, as of a cut emoji")
    return refusal(_UNPROCESSABLE, f"{place}: {first['msg']}")


async def _bad_input(request: Request, error: kuzdra.InputError) -> Response:
    return refusal(_UNPROCESSABLE, str(error))
