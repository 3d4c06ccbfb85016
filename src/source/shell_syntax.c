/* Splits a script into commands, and keeps track of pipes, redirections and blocks. */
#include "source/shell.h"

#include "base/buffer.h"
#include "base/lines.h"

enum { MAX_SHELL_LAYERS = 3, MAX_COMMAND_WORDS = 4096 };

/* One list of commands: the script's, or a substitution's. */
typedef struct {
    Shell *shell;
    Command command;
    bool is_substitution;
    Value *printed;
    size_t brackets, cases;
} Commands;

static bool take(Shell *shell, Str symbol) {
    bool is_here = str_starts_with_nocase(str_skip(shell->text, shell->at), symbol);
    shell->at += is_here ? (uint32_t)symbol.size : 0;
    return is_here;
}

static void skip_blanks(Shell *shell) {
    while (shell->at < shell->text.size) {
        char byte = shell->text.data[shell->at];
        uint32_t continuation = byte == '\\' ? line_end_size(shell->text, shell->at + 1) : 0;
        if (byte != ' ' && byte != '\t' && !continuation)
            return;
        shell->at += 1 + continuation;
    }
}

static void open_block(ShellScript *script) {
    Variables *variables = &script->variables;
    Scan *scan = variables->scan;
    LIST_ADD(scan->flow_arena, &script->blocks,
             (ShellBlock){variables->block, variables->function});
    variables->block = ++scan->clock;
    if (script->function_to_open.size) {
        variables->function = NEW(scan->flow_arena, Function);
        *variables->function = (Function){.opened = scan->clock, .name = script->function_to_open};
        script->function_to_open = STR("");
    }
}

static void announce_function(ShellScript *script, Str name) {
    const Scan *scan = script->variables.scan;
    script->function_to_open = scan_keep(scan, scan->flow_arena, name);
}

static void close_block(ShellScript *script) {
    if (!script->blocks.count)
        return;
    ShellBlock outer = script->blocks.items[--script->blocks.count];
    script->variables.block = outer.opened;
    script->variables.function = outer.function;
}

static void next_branch(ShellScript *script) {
    script->variables.block = ++script->variables.scan->clock;
}

/* Acts on a reserved word at the start of a command. False for any other word. */
static bool read_reserved(Commands *commands, Word word) {
    static const char *const openers[] = {"if", "do", "{", "case", NULL};
    static const char *const branches[] = {"then", "else", "elif", NULL};
    static const char *const closers[] = {"fi", "done", "}", "esac", NULL};
    static const char *const others[] = {"while", "until", "!", NULL};
    ShellScript *script = commands->shell->script;
    if (word.prefix.size)
        return false;
    commands->cases += str_is(word.raw, "case");
    commands->cases -= commands->cases && str_is(word.raw, "esac");
    if (str_is_any(word.raw, openers)) {
        open_block(script);
    } else if (str_is_any(word.raw, branches)) {
        next_branch(script);
    } else if (str_is_any(word.raw, closers)) {
        close_block(script);
    } else if (str_is(word.raw, "function")) {
        skip_blanks(commands->shell);
        announce_function(script, shell_read_word(commands->shell).raw);
    } else {
        return str_is_any(word.raw, others);
    }
    return !str_is(word.raw, "case");
}

static void end_command(Commands *commands, bool is_piped) {
    Command command = commands->command;
    if (!command.words.count && !is_piped)
        return;
    Scan *scan = commands->shell->in->scan;
    command.is_read = is_piped || commands->is_substitution;
    Value *output = shell_follow_command(commands->shell->script, command);
    commands->command = (Command){.words = command.words, .input = is_piped ? output : NULL};
    commands->command.words.count = 0;
    if (!output || is_piped || !commands->is_substitution)
        return;
    if (commands->printed)
        flow_extend(scan, output, commands->printed, HOLE_TEXT);
    commands->printed = output;
}

static Value *command_input(Commands *commands) {
    if (!commands->command.input)
        commands->command.input = flow_value(commands->shell->in->scan, 0);
    return commands->command.input;
}

static void await_here_document(Commands *commands) {
    Shell *shell = commands->shell;
    Arena *arena = shell->in->scan->arena;
    HereDocument document = {.strips_tabs = take(shell, STR("-")),
                             .target = command_input(commands)};
    skip_blanks(shell);
    Str word = shell_read_word(shell).raw;
    Buffer delimiter = {.arena = arena};
    for (size_t i = 0; i < word.size; i++)
        if (!byte_in(word.data[i], "'\"\\"))
            buffer_add_byte(&delimiter, word.data[i]);
    document.delimiter = buffer_str(&delimiter);
    document.is_quoted = delimiter.size < word.size;
    if (delimiter.size)
        LIST_ADD(arena, &shell->waiting, document);
}

static void read_redirection(Commands *commands) {
    Shell *shell = commands->shell;
    bool is_errors = shell->at && shell->text.data[shell->at - 1] == '2';
    bool is_string = take(shell, STR("<<<"));
    if (!is_string && take(shell, STR("<<"))) {
        await_here_document(commands);
        return;
    }
    bool appends = !is_string && take(shell, STR(">>"));
    bool is_output = appends || (!is_string && take(shell, STR(">")));
    shell->at += !is_string && !is_output;
    bool is_descriptor = take(shell, STR("&"));
    skip_blanks(shell);
    Word word = shell_read_word(shell);
    if (is_string) {
        shell_follow_string(shell->script, word.text, command_input(commands));
    } else if (is_output && !is_errors && !is_descriptor) {
        commands->command.output_file = word.raw;
        commands->command.appends = appends;
    }
}

static void read_line_end(Commands *commands) {
    Shell *shell = commands->shell;
    shell->at += line_end_size(shell->text, shell->at);
    end_command(commands, false);
    LIST_EACH(document, shell->waiting)
        shell_follow_string(shell->script, shell_read_here_document(shell, *document),
                            document->target);
    shell->waiting = (HereDocuments){0};
    if (shell->is_file && !commands->is_substitution) {
        commands->command.words = (WordList){0};
        arena_reset(shell->in->scan->arena);
    }
}

static void read_open_bracket(Commands *commands) {
    Shell *shell = commands->shell;
    if (str_starts_with_nocase(str_skip(shell->text, shell->at), STR("(("))) {
        shell_skip_arithmetic(shell);
        return;
    }
    shell->at++;
    skip_blanks(shell);
    if (!take(shell, STR(")"))) {
        commands->brackets++;
        end_command(commands, false);
    } else if (commands->command.words.count == 1 &&
               !commands->command.words.items[0].prefix.size) {
        announce_function(shell->script, commands->command.words.items[0].raw);
        commands->command.words.count = 0;
    }
}

/* Returns whether it closes something that was opened before this list of commands. */
static bool read_close_bracket(Commands *commands) {
    commands->shell->at++;
    end_command(commands, false);
    if (commands->brackets)
        commands->brackets--;
    else if (commands->cases)
        next_branch(commands->shell->script);
    else
        return true;
    return false;
}

static void read_command_word(Commands *commands) {
    Word word = shell_read_word(commands->shell);
    Command *command = &commands->command;
    if (command->words.count == MAX_COMMAND_WORDS)
        end_command(commands, false);
    if (command->words.count || !read_reserved(commands, word))
        LIST_ADD(commands->shell->in->scan->arena, &command->words, word);
}

Value *shell_read_commands(Shell *shell, bool is_substitution) {
    Commands commands = {.shell = shell, .is_substitution = is_substitution};
    while (skip_blanks(shell), shell->at < shell->text.size && !shell->in->scan->error) {
        char byte = shell->text.data[shell->at];
        if (byte == '#') {
            shell->at = line_end(shell->text, shell->at);
        } else if (byte == '\n' || byte == '\r') {
            read_line_end(&commands);
        } else if (byte == '<' || byte == '>') {
            read_redirection(&commands);
        } else if (byte == '(') {
            read_open_bracket(&commands);
        } else if (byte == ')') {
            if (read_close_bracket(&commands) && is_substitution)
                break;
        } else if (byte_in(byte, ";&|")) {
            shell->at++;
            end_command(&commands, byte == '|' && !take(shell, STR("|")));
        } else {
            read_command_word(&commands);
        }
    }
    end_command(&commands, false);
    return commands.printed;
}

static void read_script(const Reader *reader, Value *outer) {
    ShellScript script = {.variables = {.scan = reader->scan}, .outer = outer};
    Shell shell = {.script = &script, .in = reader, .text = reader->bytes, .is_file = !outer};
    shell_read_commands(&shell, false);
}

void shell_read(const Reader *file) {
    read_script(file, NULL);
    flow_finish(file->scan);
}

bool shell_read_again(const Reader *string, Value *value) {
    Scan *scan = string->scan;
    if (scan->shell_layers == MAX_SHELL_LAYERS)
        return false;
    scan->shell_layers++;
    read_script(string, value);
    scan->shell_layers--;
    return true;
}
