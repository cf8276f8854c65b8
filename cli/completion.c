/* Completion for bash, from the tables of commands, rule sets and agents. */
#include "completion.h"

#include "command.h"

#include "agent/agent.h"
#include "shape/named_pieces.h"

#include <stdio.h>
#include <string.h>

/* Bash splits --name=value into three words. */
static const char opening[] =
    "# Bash completion for omino, as 'omino --completion' prints it.\n"
    "_omino() {\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
    "    local command=${COMP_WORDS[1]} words='' files=''\n"
    "    if [[ $word == = ]]; then\n"
    "        word=''\n"
    "    elif [[ $before == = ]]; then\n"
    "        before=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    fi\n"
    "    ((COMP_CWORD > 1)) || command=''\n"
    "    case \"$command $before $word\" in\n";

static const char closing[] = "    *) files=yes ;;\n"
                              "    esac\n"
                              "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                              "    [[ $files ]] || compopt +o default 2>/dev/null\n"
                              "    return 0\n"
                              "}\n"
                              "complete -o default -F _omino omino\n";

static bool is_among(const char *word, const char *const *words)
{
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words;
}

/* An option that is not known to take something else may take a file. */
static bool may_take_file(const struct cli_option *option)
{
    static const char *const typed_out[] = {"D",  "DEPTH", "K",      "LETTERS", "LEVEL",   "MIB",
                                            "MS", "N",     "N|LIST", "P",       "SECONDS", "TEXT",
                                            "W",  "W[xH]", "WxH",    "X,GAP",   NULL};
    return !option->choices && !is_among(option->value, typed_out);
}

static void print_families(void)
{
    const char *last = "";
    struct om_named_piece piece;
    for (int i = 0; om_named_piece(i, &piece); i++)
        if (piece.family && strcmp(piece.family, last) != 0) {
            printf(" %s", piece.family);
            last = piece.family;
        }
    fputs(" heptominoes octominoes one-sided-pentominoes one-sided-hexominoes", stdout);
}

static void print_values(const struct cli_option *option)
{
    for (int i = 0; option->choices && option->choices[i]; i++)
        printf(" %s", option->choices[i]);
    for (int i = 0; strcmp(option->name, "rules") == 0 && om_rules_at(i); i++)
        printf(" %s", om_rules_at(i)->name);
    for (int i = 0; strcmp(option->value, "A") == 0 && om_agent_name_at(i); i++)
        printf(" %s", om_agent_name_at(i));
    if (strcmp(option->name, "pieces") == 0 && strcmp(option->value, "LIST") == 0)
        print_families();
}

static void print_cases(const struct cli_command *command)
{
    const struct cli_option *option;
    for (int i = 0; (option = cli_option_at(command, i)); i++) {
        if (!option->value)
            continue;
        printf("    '%s --%s '*", command->name, option->name);
        if (option->letter)
            printf(" | '%s -%c '*", command->name, option->letter);
        fputs(") words='", stdout);
        print_values(option);
        puts(may_take_file(option) ? "' files=yes ;;" : "' ;;");
    }
    printf("    '%s '*) words='", command->name);
    for (int i = 0; (option = cli_option_at(command, i)); i++)
        printf(" --%s", option->name);
    puts(command->operands ? "'; [[ $word == -* ]] || words='' files=yes ;;" : "' ;;");
}

void cli_print_completion(void)
{
    const struct cli_command *const *commands = cli_commands();
    fputs(opening, stdout);
    fputs("    ' '*' -'*) words='--help --version --manual --completion' ;;\n"
          "    ' '* | 'help '*) words='",
          stdout);
    for (int i = 0; commands[i]; i++)
        printf(" %s", commands[i]->name);
    puts("' ;;");
    for (int i = 0; commands[i]; i++)
        print_cases(commands[i]);
    fputs(closing, stdout);
}
