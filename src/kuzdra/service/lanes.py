"""Who is answered when. Requests wait in lanes by their size, so a long one delays no short one."""

import asyncio
import itertools
from collections import defaultdict, deque
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import msgspec

from kuzdra import Tagger
from kuzdra.service.questions import Question
from kuzdra.service.results import Answer

_TEXT_OVERHEAD = 50
"""A request's size is its characters, and so many more for each text."""
_SHORT, _MEDIUM = 2000, 50_000
_BATCH_SIZE = 50_000


class Job(NamedTuple):
    """A question that waits for its JSON."""

    question: Question
    size: int
    answer: asyncio.Future[bytes]


class Lanes:
    """A lane for sentences, one for articles and one for books."""

    def __init__(self, tagger: Tagger) -> None:
        self._short, self._medium, self._long = Lane(tagger), Lane(tagger), Lane(tagger)

    async def answer(self, question: Question) -> bytes:
        size = sum(map(len, question.texts)) + _TEXT_OVERHEAD * len(question.texts)
        job = Job(question, size, asyncio.get_running_loop().create_future())
        if size <= _SHORT:
            self._short.add(job)
        elif size <= _MEDIUM:
            self._medium.add(job)
        else:
            self._long.add(job)
        return await job.answer


class Lane:
    """A queue with a thread of its own.

    Jobs that have come while the thread was busy are answered in one batch, which is several times
    quicker. None waits for company, and a text's result does not depend on its batch.
    """

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self._waiting: deque[Job] = deque()
        self._thread = ThreadPoolExecutor(1)
        self._working: asyncio.Task[None] | None = None

    def add(self, job: Job) -> None:
        self._waiting.append(job)
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._waiting:
            for batch in self._next_batches():
                await self._settle(batch)

    def _next_batches(self) -> list[list[Job]]:
        """The oldest jobs, grouped by their options."""
        batches, size = defaultdict(list), 0
        while self._waiting and size < _BATCH_SIZE:
            job = self._waiting.popleft()
            batches[job.question.options()].append(job)
            size += job.size
        return list(batches.values())

    async def _settle(self, jobs: list[Job]) -> None:
        questions = [job.question for job in jobs]
        try:
            answers = await asyncio.wrap_future(self._thread.submit(self._answers, questions))
        except Exception as error:
            if len(jobs) > 1:  # one client's bad text must not fail the others
                for job in jobs:
                    await self._settle([job])
            elif not jobs[0].answer.cancelled():
                jobs[0].answer.set_exception(error)
        else:
            for job, answer in zip(jobs, answers, strict=True):
                if not job.answer.cancelled():
                    job.answer.set_result(answer)

    def _answers(self, questions: list[Question]) -> list[bytes]:
        texts = [text for question in questions for text in question.texts]
        results = questions[0].answer(self._tagger, texts)
        return [
            msgspec.json.encode(Answer(list(itertools.islice(results, len(question.texts)))))
            for question in questions
        ]
