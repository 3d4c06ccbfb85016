#include "base/error.h"
#include "cli/call.h"
#include "project/suggest.h"

#include <getopt.h>
#include <string.h>

/* What getopt_long returns for OPTIONS[i] is FIRST_CODE + 2 * i, and one more for --no-NAME. */
enum { OPERAND_CODE = 1, FIRST_CODE = 256 };

static bool is_negatable(const Option *option) {
    return option->type->shape == SHAPE_FLAG && !option->is_not_a_key;
}

static const struct option *getopt_table(Arena *arena) {
    struct option *table = NEW_ARRAY(arena, struct option, 2 * OPTION_COUNT + 1), *next = table;
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const Option *option = &OPTIONS[i];
        int code = FIRST_CODE + 2 * (int)i;
        int has_value = option->type->shape == SHAPE_FLAG ? no_argument : required_argument;
        *next++ = (struct option){option->name, has_value, NULL, code};
        if (is_negatable(option))
            *next++ = (struct option){str_format(arena, "no-%s", option->name).data, no_argument,
                                      NULL, code + 1};
    }
    return table;
}

static bool refuse_option(UnskewError *error, int code, const char *word) {
    if (optopt >= FIRST_CODE) {
        const Option *option = &OPTIONS[(optopt - FIRST_CODE) / 2];
        return code == ':' ? fail(error, "--%s: expected %s", option->name, option->value_name)
                           : fail(error, "--%s takes no value", option->name);
    }
    Str typed, value;
    str_cut(str_from(word), '=', &typed, &value);
    Suggestion suggestion = {.typed = str_skip(typed, strspn(word, "-"))};
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (str_is(suggestion.typed, COMMANDS[i].name))
            return fail(error, "unknown option %.*s; did you mean `unskew %s`?", STR_ARG(typed),
                        COMMANDS[i].name);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        suggestion_offer(&suggestion, OPTIONS[i].name);
    if (suggestion.best)
        return fail(error, "unknown option %.*s; did you mean --%s?", STR_ARG(typed),
                    suggestion.best);
    return fail(error, "unknown option %.*s; `unskew --help` lists the options", STR_ARG(typed));
}

static bool read_words(Call *call, int argc, char **argv) {
    const struct option *table = getopt_table(&call->arena);
    bool ok = true;
    opterr = 0;
    for (int code, at = 1; (code = getopt_long(argc, argv, "-:hV", table, NULL)) != -1;
         at = optind) {
        Argument argument = {NULL, "true"};
        if (code == OPERAND_CODE) {
            LIST_ADD(&call->arena, &call->operands, str_from(optarg));
        } else if (code == 'h' || code == 'V') {
            argument.option = option_named(code == 'h' ? STR("help") : STR("version"));
        } else if (code >= FIRST_CODE) {
            argument.option = &OPTIONS[(code - FIRST_CODE) / 2];
            argument.value = optarg ? optarg : code % 2 ? "false" : "true";
        } else if (ok) {
            ok = refuse_option(&call->error, code, argv[at]);
        }
        if (argument.option)
            LIST_ADD(&call->arena, &call->project.arguments, argument);
    }
    for (int i = optind; i < argc; i++)
        LIST_ADD(&call->arena, &call->operands, str_from(argv[i]));
    return ok;
}

static void drop_operands(Call *call, size_t count) {
    call->operands.count -= count;
    memmove(call->operands.items, call->operands.items + count, call->operands.count * sizeof(Str));
}

static bool read_command(Call *call, UnskewError *error) {
    if (call->operands.count && str_is(call->operands.items[0], "help")) {
        call->settings.help = true;
        drop_operands(call, 1);
    }
    if (!call->operands.count)
        return true;
    Str one = call->operands.items[0];
    Str two = call->operands.count > 1
                  ? str_format(&call->arena, "%s %s", one.data, call->operands.items[1].data)
                  : one;
    Suggestion suggestion = {.typed = str_is(one, "stats") ? two : one};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        Str name = str_from(COMMANDS[i].name);
        if (str_equal(name, one) || str_equal(name, two)) {
            call->command = &COMMANDS[i];
            drop_operands(call, str_equal(name, one) ? 1 : 2);
            return true;
        }
        suggestion_offer(&suggestion, name.data);
    }
    if (suggestion.best)
        return fail(error, "unknown command `%s`; did you mean `%s`?", suggestion.typed.data,
                    suggestion.best);
    if (str_has(one, '.') || str_has(one, '/'))
        return fail(error, "expected a command; did you mean `unskew check %s`?", one.data);
    return fail(error, "unknown command `%s`; `unskew --help` lists the commands", one.data);
}

bool command_takes(const Command *command, const Option *option) {
    Str name, rest = str_from(option->commands);
    while (command && rest.size) {
        str_cut(rest, ',', &name, &rest);
        if (str_is(str_trim(name), command->name))
            return true;
    }
    return !command || !option->commands;
}

bool call_read_arguments(Call *call, int argc, char **argv) {
    UnskewError later;
    bool ok = read_words(call, argc, argv);
    ok &= read_command(call, ok ? &call->error : &later);
    LIST_EACH(argument, call->project.arguments) {
        const Option *option = argument->option;
        Origin origin = {&call->arena, STR(""), STR("")};
        ok &= arguments_apply((Arguments){argument, 1, 1}, &call->settings, &origin,
                              ok ? &call->error : &later);
        if (ok && !command_takes(call->command, option))
            ok = fail(&call->error, "--%s is not an option of `%s`, but of: %s", option->name,
                      call->command->name, option->commands);
    }
    call->project.config = call->settings.config;
    return ok;
}
