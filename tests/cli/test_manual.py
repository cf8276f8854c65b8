"""The man page and the completion must keep up with --help."""

import re
import shlex
import subprocess

from support.command import CommandTest


class ManualTest(CommandTest):
    def commands(self):
        names = re.findall(r"^  (\w+) ", self.omino("--help").stdout, re.MULTILINE)
        self.assertIn("tile", names)
        return names

    def options(self, command):
        text = self.omino(command, "--help").stdout
        return re.findall(r"^  (?:-\w, |    )(--[\w-]+)", text, re.MULTILINE)

    def complete(self, line):
        """The words offered at the end of the line, and whether files are offered too."""
        self.write("omino.bash", self.omino("--completion").stdout)
        words = shlex.join(line.replace("=", " = ").removesuffix(" = ").split(" "))
        words += " =" * line.endswith("=")
        script = f"""
            source omino.bash
            offers_files=yes
            compopt() {{ offers_files=no; }}
            COMP_WORDS=({words})
            COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _omino
            echo $offers_files "${{COMPREPLY[@]}}"
        """
        output = subprocess.check_output(["bash", "-uc", script], cwd=self.folder, text=True)
        files, *offers = output.split()
        return offers, files == "yes"

    def test_the_page_has_every_option_and_example_under_its_command(self):
        page = subprocess.run(
            ["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n"],
            input=self.omino("--manual").stdout,
            capture_output=True,
            text=True,
        )
        self.assertEqual((page.returncode, page.stderr), (0, ""))
        parts = re.split(r"^   omino (\w+).*\n", page.stdout, flags=re.MULTILINE)
        self.assertEqual(parts[1::2], self.commands())
        for command, section in zip(parts[1::2], parts[2::2], strict=True):
            examples = self.omino(command, "--help").stdout.partition("Examples:\n")[2]
            for text in self.options(command) + examples.splitlines():
                self.assertIn(text, section)

    def test_commands_and_their_options_complete(self):
        self.assertEqual(self.complete("omino "), (self.commands(), False))
        self.assertEqual(self.complete("omino help tow"), (["tower"], False))
        self.assertEqual(self.complete("omino --v"), (["--version"], False))
        for command in self.commands():
            self.assertEqual(self.complete(f"omino {command} -"), (self.options(command), False))

    def test_values_complete(self):
        for line, expected in {
            "omino eval --rules si": (["simple"], True),
            "omino eval --rules=si": (["simple"], True),
            "omino eval --agent dt": (["dt10", "dt20"], True),
            "omino tile 4x4 --method b": (["best", "backtrack"], False),
            "omino count 4x4 --method=": (["best", "sweep", "search"], False),
            "omino tile --pieces pen": (["pentominoes"], True),
            "omino tile --seed ": ([], False),
            "omino tile -o ": ([], True),
            "omino tile --exact ": ([], True),
        }.items():
            self.assertEqual(self.complete(line), expected, line)
