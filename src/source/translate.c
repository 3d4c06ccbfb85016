/* From edits of a fragment to edits of its file. */
#include "source/encoding.h"
#include "source/map.h"

typedef struct {
    Arena *arena;
    const Fragment *fragment;
    Edits *in_file;
} Translation;

/* A place in the file where new text can go: in a piece, or at either end of it. */
typedef struct {
    const Piece *piece; /* NULL if there is no such place */
    uint32_t offset;
} Anchor;

static const char splits_a_value[] =
    "the change would cut into an escape or a variable of the script";

static bool is_outside(const Quoting *quoting) {
    while (quoting && !quoting->is_outside)
        quoting = quoting->outer;
    return quoting;
}

static bool is_python_operand(const Piece *piece) {
    const Quoting *last = piece->quoting;
    while (last->outer)
        last = last->outer;
    return last->kind == QUOTE_PYTHON && last->is_outside;
}

/* The place just after the byte before `offset`. */
static Anchor anchor_left(Text text, uint32_t offset) {
    const Piece *piece = offset ? &text.items[text_piece_at(text, offset - 1)] : NULL;
    return (Anchor){piece, piece ? piece_offset(piece, offset) : 0};
}

/* The place just before the byte at `offset`. New text can only follow a Python operand. */
static Anchor anchor_right(Text text, uint32_t offset) {
    const Piece *piece = &text.items[text_piece_at(text, offset)];
    if (offset >= piece->at + piece->bytes.size || is_python_operand(piece))
        return (Anchor){0};
    return (Anchor){piece, piece_offset(piece, offset)};
}

static bool is_inside_quotes(Anchor anchor) {
    return anchor.piece && !is_outside(anchor.piece->quoting);
}

static bool is_inside_hole(Text text, uint32_t offset) {
    const Piece *piece = &text.items[text_piece_at(text, offset)];
    return piece->hole && offset > piece->at && offset < piece->at + piece->bytes.size;
}

static const char *replace(const Translation *translation, const Quoting *quoting, Span span,
                           Str sql, char next) {
    Buffer text = {.arena = translation->arena};
    const char *reason =
        quote_for_file(translation->fragment->map, quoting, span, sql, next, &text);
    if (!reason && (text.size || span.start < span.end))
        LIST_ADD(translation->arena, translation->in_file, (Edit){span, buffer_str(&text)});
    return reason;
}

/* Whether a comment of the host lies among the quotes and operators between two pieces. */
static bool has_comment_between(const SourceMap *map, const Piece *first, const Piece *last) {
    for (; first < last; first++)
        if (str_has(str_slice(map->file, (Span){first->file.end, first[1].file.start}), '#'))
            return true;
    return false;
}

/* Where the ends of an edit are quoted differently, each piece is emptied and the quotes stay.
 * The new text goes into the piece `home`, or before all of them if that is NULL. */
static const char *empty_pieces(const Translation *translation, Edit edit, const Piece *home) {
    Text text = translation->fragment->map->text;
    char next = translation->fragment->sql.data[edit.span.end];
    for (size_t i = text_piece_at(text, edit.span.start);
         i < text.count && text.items[i].at < edit.span.end; i++) {
        const Piece *piece = &text.items[i];
        uint32_t start = edit.span.start > piece->at ? edit.span.start : piece->at;
        Span span = {piece_offset(piece, start), piece_offset(piece, edit.span.end)};
        if (is_python_operand(piece)) {
            LIST_ADD(translation->arena, translation->in_file, (Edit){span, STR("\"\"")});
            span.start = span.end;
        }
        const char *reason =
            replace(translation, piece->quoting, span, piece == home ? edit.text : STR(""), next);
        if (reason)
            return reason;
    }
    return NULL;
}

static const char *translate_replacement(const Translation *translation, Edit edit) {
    const SourceMap *map = translation->fragment->map;
    Anchor start = anchor_right(map->text, edit.span.start);
    Anchor end = anchor_left(map->text, edit.span.end);
    const Piece *first = &map->text.items[text_piece_at(map->text, edit.span.start)];
    const Piece *last = end.piece;
    if (!is_inside_quotes(start))
        start = anchor_left(map->text, edit.span.start);
    if (!is_inside_quotes(end))
        end = anchor_right(map->text, edit.span.end);
    if (is_inside_quotes(start) && is_inside_quotes(end) &&
        quotings_match(start.piece->quoting, end.piece->quoting) &&
        !has_comment_between(map, start.piece, end.piece))
        return replace(translation, start.piece->quoting, (Span){start.offset, end.offset},
                       edit.text, translation->fragment->sql.data[edit.span.end]);
    size_t done = translation->in_file->count;
    if (!empty_pieces(translation, edit, first))
        return NULL;
    translation->in_file->count = done;
    return empty_pieces(translation, edit, last);
}

static const char *translate_insertion(const Translation *translation, Edit edit) {
    Str sql = translation->fragment->sql;
    Text text = translation->fragment->map->text;
    uint32_t at = edit.span.start;
    Anchor places[] = {anchor_left(text, at), anchor_right(text, at)};
    bool starts_line = at && sql.data[at - 1] == '\n';
    bool prefers_right =
        is_inside_quotes(places[1]) && (starts_line || !is_inside_quotes(places[0]));
    const char *reason = splits_a_value;
    for (size_t i = 0; i < 2 && reason; i++) {
        Anchor place = places[i != prefers_right];
        if (place.piece)
            reason = replace(translation, place.piece->quoting, (Span){place.offset, place.offset},
                             edit.text, sql.data[at]);
    }
    return reason;
}

/* Whether the edit would change how the host reads the piece that ends where it starts. */
static bool extends_previous(const Fragment *fragment, Edit edit) {
    const Piece *previous = anchor_left(fragment->map->text, edit.span.start).piece;
    if (!previous || previous->at + previous->bytes.size != edit.span.start)
        return false;
    char next = (char)(edit.text.size ? edit.text.data[0] : fragment->sql.data[edit.span.end]);
    return previous->edge == EDGE_OPEN || (previous->edge == EDGE_NAME && ascii_is_word(next));
}

static const char *translate_edit(const Translation *translation, Edit edit) {
    Text text = translation->fragment->map->text;
    if (is_inside_hole(text, edit.span.start) || is_inside_hole(text, edit.span.end) ||
        extends_previous(translation->fragment, edit))
        return splits_a_value;
    return edit.span.start == edit.span.end ? translate_insertion(translation, edit)
                                            : translate_replacement(translation, edit);
}

/* Edits that touch become one, since each byte's escaping depends on its neighbours. */
static Edits merge_touching(Arena *arena, Edits edits) {
    Edits merged = {0};
    for (size_t i = 0, end; i < edits.count; i = end) {
        Edit edit = edits.items[i];
        Buffer text = {.arena = arena};
        for (end = i + 1; end < edits.count && edits.items[end].span.start == edit.span.end;
             end++) {
            if (end == i + 1)
                buffer_add(&text, edit.text);
            buffer_add(&text, edits.items[end].text);
            edit = (Edit){{edit.span.start, edits.items[end].span.end}, buffer_str(&text)};
        }
        if (edit.text.size || edit.span.start < edit.span.end)
            LIST_ADD(arena, &merged, edit);
    }
    return merged;
}

static const char *why_unsafe(Arena *arena, const Fragment *fragment, Edits edits) {
    const SourceMap *map = fragment->map;
    const char *reason = guard_ends(fragment, edits);
    reason = reason ? reason : guard_holes(arena, map, edits);
    if (!reason && map->uses & (USE_UNSEEN | USE_PERCENT | USE_PRINTF | USE_BRACES))
        reason = guard_positional_text(fragment->sql, edits);
    return reason ? reason : guard_later_readers(map, edits);
}

const char *source_translate(Arena *arena, const Fragment *fragment, Edits edits, Edits *in_file) {
    if (!fragment->map) {
        *in_file = edits;
        return guard_positional_text(fragment->sql, edits);
    }
    *in_file = (Edits){0};
    edits = merge_touching(arena, edits);
    const char *reason = edits.count ? why_unsafe(arena, fragment, edits) : NULL;
    Translation translation = {arena, fragment, in_file};
    for (size_t i = 0; i < edits.count && !reason; i++)
        reason = translate_edit(&translation, edits.items[i]);
    LIST_EACH(edit, *in_file)
        if (!reason &&
            encoding_would_be_ambiguous(arena, fragment->map->file, edit->span.start, edit->text))
            reason = "the file is not UTF-8, and the new SQL has a backslash or backtick that may "
                     "be read as the second byte of a character; pass --encoding";
    return reason;
}
