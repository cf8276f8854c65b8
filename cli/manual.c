/* The man page. All that it says of a command comes from the table that --help prints. */
#include "manual.h"

#include "help.h"

static const char opening[] =
    ".nh\n.ad l\n"
    ".SH NAME\n"
    "omino \\- tile, play and stack polyominoes\n"
    ".SH SYNOPSIS\n"
    ".B omino\n.IR COMMAND \" [\" OPTION ]...\n.br\n"
    ".B omino\n.BR \\-\\-help \" | \" \\-\\-version \" | \" \\-\\-manual \" | \" \\-\\-completion\n"
    ".SH DESCRIPTION\n"
    "omino covers grids with polyominoes, plays Tetris, and finds the exact height of towers of\n"
    "falling rocks.\n"
    ".PP\n"
    "Results go to stdout and messages to stderr. A file named \\- is stdin or stdout. Sizes are\n"
    "WIDTHxHEIGHT, and counts may be written 1000000, 1_000_000, 1e6 or 10\\(ha6. A seed fixes\n"
    "the result on any number of threads, unless the clock or Ctrl\\-C ends the run.\n"
    ".PP\n"
    ".B \\-\\-manual\nprints this page as roff, and\n"
    ".B \\-\\-completion\nprints a completion script for bash.\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone.\n"
    ".TP\n.B 1\nThe answer is no.\n"
    ".TP\n.B 2\nBad usage, bad input or a failed write.\n"
    ".TP\n.B 3\nA limit ended the run without an answer.\n"
    ".TP\n.B 129, 130, 143\n"
    "SIGHUP, Ctrl\\-C or SIGTERM, as a shell reports them: omino saves what it has, and then ends\n"
    "by the signal.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B NO_COLOR\nTurns colours off.\n"
    ".TP\n.B TERM, COLORTERM\nSay how many colours the terminal has.\n"
    ".TP\n.B LC_ALL, LC_CTYPE, LANG\nUnless the locale is UTF\\-8, a terminal gets drawings in "
    "ASCII.\n"
    ".TP\n.B OMINO_CPU\n"
    "portable, avx2 or avx512: caps the vector instructions. The results are the same with each.\n"
    ".SH SEE ALSO\n"
    "The manual in share/doc/omino, under the prefix that omino is installed in, describes the\n"
    "file formats, the rules of the games and the libraries.\n";

/* Left alone, roff takes some of these as commands and prints the others as typographic marks,
 * which a shell would not understand. */
static void put_text(const char *text)
{
    for (bool starts_line = true; *text; starts_line = *text++ == '\n') {
        const char *escape = *text == '\\'                  ? "\\e"
                             : *text == '-'                 ? "\\-"
                             : *text == '\''                ? "\\(aq"
                             : *text == '`'                 ? "\\(ga"
                             : *text == '^'                 ? "\\(ha"
                             : *text == '~'                 ? "\\(ti"
                             : *text == '.' && starts_line  ? "\\&."
                             : *text == '\n' && starts_line ? ".sp\n"
                                                            : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*text);
    }
}

static void put_between(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    put_text(text);
    fputs(after, stdout);
}

static void print_summaries(const struct cli_command *const *commands)
{
    for (int i = 0; commands[i]; i++) {
        if (!i || commands[i]->job != commands[i - 1]->job)
            put_between(".PD\n.SS ", cli_job_title(commands[i]->job), "\n.PD 0\n");
        put_between(".TP 10\n.B ", commands[i]->name, "\n");
        put_between("", commands[i]->summary, "\n");
    }
    puts(".PD");
}

static void print_option(const struct cli_option *option)
{
    puts(".TP");
    if (option->letter)
        printf("\\fB\\-%c\\fR, ", option->letter);
    put_between("\\fB\\-\\-", option->name, "\\fR");
    if (option->value)
        put_between(" \\fI", option->value, "\\fR");
    put_between("\n", option->help, "\n");
}

static void print_command(const struct cli_command *command)
{
    put_between(".SS omino ", command->name, "");
    if (command->operands)
        put_between(" ", command->operands, "");
    put_between("\n", command->description, "");
    for (int i = 0; cli_option_at(command, i); i++)
        print_option(cli_option_at(command, i));
    put_between(".PP\nExamples:\n.EX\n", command->examples, ".EE\n");
}

void cli_print_manual(void)
{
    printf(".TH OMINO 1 \"\" \"omino %s\" \"User Commands\"\n%s", omino_version(), opening);
    const struct cli_command *const *commands = cli_commands();
    print_summaries(commands);
    puts(".SH COMMANDS");
    for (int i = 0; commands[i]; i++)
        print_command(commands[i]);
    fputs(closing, stdout);
}
