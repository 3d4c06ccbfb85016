#include "engine/directives.h"

#include "base/lines.h"

typedef struct {
    Arena *arena;
    Script *script;
    const Statement *statement;
    Directives directives;
} Reader;

/* What follows `unskew:` in a comment; `.data` is NULL for any other comment. */
static Str directive_text(Str comment) {
    if (comment.size < 2 || comment.data[0] == '{')
        return (Str){0};
    Str text = str_skip(comment, 2);
    if (comment.data[0] == '/' && str_ends_with_nocase(text, STR("*/")))
        text.size -= 2;
    text = str_trim(text);
    return str_starts_with_nocase(text, STR("unskew:"))
               ? str_trim(str_skip(text, STR("unskew:").size))
               : (Str){0};
}

static bool take_word(Str *text, Str word) {
    if (!str_starts_with_nocase(*text, word) ||
        (text->size > word.size && !ascii_is_space(text->data[word.size])))
        return false;
    *text = str_trim(str_skip(*text, word.size));
    return true;
}

static void add_fault(Reader *reader, Span span, Str message) {
    LIST_ADD(reader->arena, &reader->directives.faults, (BadDirective){span, message.data});
}

/* A remark may follow the names, after `--` or in brackets. */
static UnskewRuleSet read_rules(Reader *reader, Str names, Span span) {
    UnskewRuleSet rules = 0;
    for (bool has_more = true; has_more;) {
        Str name;
        Str remark;
        has_more = str_cut(names, ',', &name, &names);
        has_more &= !str_cut(str_trim(name), ' ', &name, &remark);
        size_t index = 0;
        while (index < unskew_rule_count() && !str_is(name, unskew_rule(index)->name))
            index++;
        if (index < unskew_rule_count())
            rules |= (UnskewRuleSet)1 << index;
        else if (!name.size)
            add_fault(reader, span, STR("name the rules to ignore; `unskew explain` lists them"));
        else
            add_fault(
                reader, span,
                str_format(reader->arena,
                           "there is no rule `%.*s` to ignore; `unskew explain` lists the rules",
                           STR_ARG(name)));
    }
    return rules;
}

static void declare_hot(Reader *reader, Str declaration, Span span) {
    UnskewError error;
    if (!catalog_declare_hot(&reader->script->declared, declaration, &error))
        add_fault(reader, span, str_copy(reader->arena, str_from(error.message)));
}

/* The rules that a comment names. */
static UnskewRuleSet read_comment(Reader *reader, Span span) {
    Str text = directive_text(str_slice(reader->statement->text, span));
    if (!text.data)
        return 0;
    if (take_word(&text, STR("ignore")))
        return read_rules(reader, text, span);
    if (take_word(&text, STR("hot")))
        declare_hot(reader, text, span);
    else
        add_fault(reader, span,
                  STR("expected `unskew: hot TABLE.COLUMN = VALUE` or `unskew: ignore RULE`"));
    return 0;
}

/* A comment after the semicolon is in the next statement's extent but speaks of this one. */
static Span comment_after(Str text, uint32_t offset) {
    while (text.data[offset] == ' ' || text.data[offset] == '\t')
        offset++;
    if (text.data[offset] != '-' || text.data[offset + 1] != '-')
        return (Span){0};
    return (Span){offset, line_end(text, offset)};
}

bool directive_follows(Str text, uint32_t offset) {
    return offset && text.data[offset - 1] == ';' &&
           directive_text(str_slice(text, comment_after(text, offset))).data;
}

static void silence(Reader *reader, Span comment, UnskewRuleSet rules) {
    const Statement *statement = reader->statement;
    if (comment.end <= statement->span.start || comment.start >= statement->span.end) {
        reader->directives.in_statement |= rules;
        return;
    }
    Span lines = {line_start(statement->text, comment.start),
                  line_end(statement->text, comment.end)};
    bool stands_alone =
        !str_trim(str_slice(statement->text, (Span){lines.start, comment.start})).size;
    uint32_t next = lines.end;
    while (stands_alone && next < statement->span.end && ascii_is_space(statement->text.data[next]))
        next++;
    lines.end = line_end(statement->text, next);
    LIST_ADD(reader->arena, &reader->directives.in_lines, (Silence){lines, rules, comment, {0}});
}

Directives directives_read(Arena *arena, Script *script, const Statement *statement) {
    Reader reader = {.arena = arena, .script = script, .statement = statement};
    uint32_t lead = statement->extent.start;
    bool follows_semicolon = lead > 0 && statement->text.data[lead - 1] == ';';
    Span already_read = follows_semicolon ? comment_after(statement->text, lead) : (Span){0};
    LIST_EACH(mark, statement->marks) {
        bool is_comment = mark_is_comment(mark);
        UnskewRuleSet rules = is_comment && mark->span.start >= already_read.end
                                  ? read_comment(&reader, mark->span)
                                  : 0;
        if (rules)
            silence(&reader, mark->span, rules);
    }
    UnskewRuleSet trailing =
        statement->has_semicolon
            ? read_comment(&reader, comment_after(statement->text, statement->extent.end))
            : 0;
    Str leading = directive_text(str_slice(statement->text, already_read));
    reader.directives.in_statement |= trailing;
    reader.directives.is_on_a_semicolon = trailing || take_word(&leading, STR("ignore"));
    return reader.directives;
}

static void tie(Silence *silence, Span span) {
    Span gap = span.start < silence->comment.start ? (Span){span.end, silence->comment.start}
                                                   : (Span){silence->comment.end + 1, span.start};
    if (gap.start <= gap.end &&
        (!silence->tie.end || gap.end - gap.start > silence->tie.end - silence->tie.start))
        silence->tie = gap;
}

bool directives_silence(const Directives *directives, size_t rule_index, Span span) {
    bool is_silenced = directives->in_statement >> rule_index & 1;
    Silence *silences = directives->in_lines.items;
    for (size_t i = LIST_FIRST_FROM(directives->in_lines, lines.end, span.start);
         i < directives->in_lines.count && silences[i].lines.start < span.end; i++) {
        if (silences[i].rules >> rule_index & 1) {
            tie(&silences[i], span);
            is_silenced = true;
        }
    }
    return is_silenced;
}

bool directives_are_parted_by(const Directives *directives, Edit edit) {
    const Silence *silences = directives->in_lines.items;
    for (size_t i = LIST_FIRST_FROM(directives->in_lines, lines.end, edit.span.start);
         i < directives->in_lines.count && silences[i].lines.start <= edit.span.end; i++)
        if (silences[i].tie.end && silences[i].tie.start <= edit.span.end &&
            edit.span.start <= silences[i].tie.end && str_has(edit.text, '\n'))
            return true;
    return false;
}
