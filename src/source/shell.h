/* Reads a shell script far enough to follow its strings. */
#ifndef UNSKEW_SOURCE_SHELL_H
#define UNSKEW_SOURCE_SHELL_H

#include "source/flow.h"

void shell_read(const Reader *file);
/* Reads a string that holds a command. False if that is too many shells deep. */
bool shell_read_again(const Reader *string, Value *value);

/* What a string stands for inside double quotes; empty if it would close them. */
Text shell_read_double_quoted(const Reader *string);

/* ---- Between shell_words.c, shell_syntax.c and shell_commands.c ---- */

typedef struct {
    Str prefix; /* NAME=, NAME+=, --option= or the -e of -e"..." */
    Str raw;    /* the rest, as it is written */
    Text text;  /* what the rest stands for; empty if it has no quotes or expansions */
} Word;

typedef LIST(Word) WordList;

typedef struct {
    Str delimiter;
    bool is_quoted, strips_tabs;
    Value *target;
} HereDocument;

typedef LIST(HereDocument) HereDocuments;

typedef struct {
    uint32_t opened;
    Function *function; /* that it is in */
} ShellBlock;

/* What a script and the substitutions in it share. */
typedef struct {
    Variables variables;
    LIST(ShellBlock) blocks;
    Str function_to_open;
    Value *outer; /* the string that holds the script, or NULL */
} ShellScript;

typedef struct {
    ShellScript *script;
    const Reader *in;
    Str text;
    uint32_t at;
    HereDocuments waiting; /* for the end of the line */
    bool is_file;          /* not a part of it, or a string in it */
} Shell;

typedef struct {
    WordList words;
    Value *input; /* NULL unless a pipe or a here-document feeds it */
    Str output_file;
    bool appends;
    bool is_read; /* its output goes into a pipe or a substitution */
} Command;

Word shell_read_word(Shell *shell);
/* Reads the body that starts here, and its last line. */
Text shell_read_here_document(Shell *shell, HereDocument document);
/* Moves past the brackets that open here, which hold arithmetic. */
void shell_skip_arithmetic(Shell *shell);

/* Reads to the end, or past the bracket that closes a substitution. Returns what is printed, or
 * NULL if none of that is followed. */
Value *shell_read_commands(Shell *shell, bool is_substitution);

/* Follows a command's strings. Returns what it prints, or NULL. */
Value *shell_follow_command(ShellScript *script, Command command);
void shell_follow_string(const ShellScript *script, Text text, Value *target);

#endif
