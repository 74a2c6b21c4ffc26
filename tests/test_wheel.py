import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from logik_protocol import languages


async def test_a_wheel_speaks_every_language_with_no_further_step(logik, tmp_path):
    (wheel,) = WheelBuilder(str(Path(__file__).parents[1])).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    script = """if True:
        from logik_protocol import languages
        from logik_terminal.commands import main
        print(languages.__file__, *languages.available())
        main()
    """
    installed = {"PYTHONPATH": str(tmp_path / "installed")}
    program = await logik("-c", script, "rules", "--lang", "fr", program=sys.executable, env=installed)
    assert await program.exit_code() == 0 and "bien placé" in program.out
    source, *spoken = program.out.splitlines()[0].split()
    assert Path(source).is_relative_to(tmp_path) and tuple(spoken) == languages.available()
