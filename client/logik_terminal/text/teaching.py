"""What the lesson says as its matches go along."""

from logik_protocol import lesson
from logik_protocol.concepts import Mode
from logik_protocol.messages.state import State
from logik_protocol.translation import translate


def tip(state: State) -> str:
    """For the move that is awaited, or for the end of the match."""
    if state.result and state.settings.mode == Mode.SOLO:
        return translate(lesson.CRACKED if state.result.winner == state.seat else lesson.NOT_CRACKED)
    if state.result:
        return translate(lesson.FINISHED)
    prompt = state.prompt
    if prompt is None or prompt.turn < min(lesson.TIPS[state.settings.mode]):
        return ""
    return translate(lesson.tip(state.settings.mode, prompt.turn))
