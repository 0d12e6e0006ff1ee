"""A page for each registered calculator, such as the march planner."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Response

from warroom.engine.errors import BadInput
from warroom.engine.models import validate
from warroom.play import registry
from warroom.text.parsing import suggest
from warroom.text.wording import quoted
from warroom.web.access import GM
from warroom.web.api.replies import reply
from warroom.web.editor import drafts
from warroom.web.editor.request_bodies import SentDraft
from warroom.web.templating import TEMPLATES, embedded, page

router = APIRouter(prefix="/calculators")


def _installed(_: GM, name: str) -> str:
    if name not in (known := registry.calculator_ids()):
        raise HTTPException(404, f"{quoted(name)} is not a calculator. {suggest(name, known)}")
    return name


Installed = Annotated[str, Depends(_installed)]


@router.get("/{name}")
def calculator_page(calculator: Installed) -> Response:
    shape, example = drafts.calculator_form(calculator)
    start = embedded(shape=shape, draft=example, name=calculator)
    found = registry.calculator(calculator)
    return page("editor/calculator.html", name=calculator, calculator=found, start=start)


@router.post("/{name}")
def calculate(calculator: Installed, draft: SentDraft) -> Response:
    found = registry.calculator(calculator)
    try:
        reckoning = found.reckon(validate(found.model, draft))
    except BadInput as error:
        return reply({"problems": error.problems, "html": None})
    html = TEMPLATES.get_template("editor/calculator_result.html").render(reckoning=reckoning)
    return reply({"problems": [], "html": html})
