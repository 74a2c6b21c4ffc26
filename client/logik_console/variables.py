"""Options that are set by environment variables, which whoever runs the command may not know about."""

import os
from typing import Any

from typer import BadParameter
from typer.core import TyperGroup

_SERVICE_ADDRESSES = "tcp://", "udp://", "sctp://"


class VariableAwareGroup(TyperGroup):
    """The program's commands. A bad value is blamed on the variable that held it."""

    def invoke(self, ctx: Any) -> Any:
        # Kubernetes sets this in every pod beside a Service named logik. None of its other variables is one of ours.
        if os.environ.get("LOGIK_PORT", "").startswith(_SERVICE_ADDRESSES):
            del os.environ["LOGIK_PORT"]
        try:
            return super().invoke(ctx)
        except BadParameter as error:
            if error.ctx and error.param and (variable := variables_used(error.ctx).get(error.param.opts[0])):
                error.param_hint = f"${variable}"
            raise


def variables_used(context: Any) -> dict[str, str]:
    """By flag, the variables that a command's options were read from. Typer does not export this context's type."""
    used = {}
    for option in context.command.params:
        source = context.get_parameter_source(option.name)
        if source is not None and source.name == "ENVIRONMENT":
            used[option.opts[0]] = option.envvar or f"{context.auto_envvar_prefix}_{option.name.upper()}"
    return used
