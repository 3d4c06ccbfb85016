#include "source/kept.h"

typedef struct {
    Span file;
    const Quoting *quoting;
    uint8_t edge;
    char escaped; /* the byte that `file` spells; 0 for the file's own bytes and for a hole */
    bool is_hole, is_positional, is_volatile;
    uint8_t owner_depth;
} KeptPiece;

typedef struct {
    Str spelling, identity;
} KeptHole;

struct KeptString {
    Value value;     /* its links end with the scan */
    KeptHole *holes; /* one for each piece that is a hole */
    size_t count;
    KeptPiece pieces[];
};

/* Shares the steps that the piece before has too: `kept_before` is the copy of `before`. */
static const Quoting *keep_quoting(const Scan *scan, const Quoting *step, const Quoting *before,
                                   const Quoting *kept_before) {
    if (!step || step == before)
        return step ? kept_before : NULL;
    Quoting *kept = NEW(scan->kept_arena, Quoting);
    *kept = *step;
    kept->open = scan_keep(scan, scan->kept_arena, step->open);
    kept->close = scan_keep(scan, scan->kept_arena, step->close);
    kept->outer = keep_quoting(scan, step->outer, before ? before->outer : NULL,
                               kept_before ? kept_before->outer : NULL);
    return kept;
}

static KeptHole keep_hole(const Scan *scan, const Hole *hole, KeptPiece *piece) {
    piece->is_hole = true;
    piece->is_positional = hole->is_positional;
    piece->is_volatile = hole->is_volatile;
    piece->owner_depth = hole->owner->depth;
    return (KeptHole){scan_keep(scan, scan->kept_arena, hole->spelling),
                      scan_keep(scan, scan->kept_arena, hole->identity)};
}

Value *kept_add(Scan *scan, Text text) {
    Arena *arena = scan->kept_arena;
    size_t hole_count = 0;
    LIST_EACH(piece, text)
        hole_count += piece->hole != NULL;
    KeptString *string = arena_alloc(arena, sizeof *string + text.count * sizeof(KeptPiece));
    KeptHole *next_hole = string->holes = NEW_ARRAY(arena, KeptHole, hole_count);
    const Quoting *before = NULL, *kept_before = NULL;
    LIST_EACH(piece, text) {
        KeptPiece *kept = &string->pieces[string->count++];
        kept->file = piece->file;
        kept->edge = (uint8_t)piece->edge;
        kept->quoting = kept_before = keep_quoting(scan, piece->quoting, before, kept_before);
        before = piece->quoting;
        if (piece->hole)
            *next_hole++ = keep_hole(scan, piece->hole, kept);
        else if (piece->bytes.data != scan->file.data + piece->file.start)
            kept->escaped = piece->bytes.data[0];
    }
    LIST_ADD(arena, &scan->kept, string);
    return &string->value;
}

Uses kept_uses(const KeptString *string) {
    return string->value.uses;
}

Span kept_span(const KeptString *string) {
    return (Span){string->pieces[0].file.start, string->pieces[string->count - 1].file.end};
}

static const Hole *unpack_hole(Arena *arena, const KeptPiece *piece, KeptHole kept) {
    Hole *hole = NEW(arena, Hole);
    *hole = (Hole){kept.spelling, kept.identity, piece->quoting,
                   .is_positional = piece->is_positional, .is_volatile = piece->is_volatile};
    while (hole->owner->depth > piece->owner_depth)
        hole->owner = hole->owner->outer;
    return hole;
}

Text kept_text(const Scan *scan, const KeptString *string) {
    Text text = {NEW_ARRAY(scan->arena, Piece, string->count), string->count, string->count};
    const KeptPiece *kept = string->pieces;
    const KeptHole *next_hole = string->holes;
    uint32_t at = 0;
    LIST_EACH(piece, text) {
        *piece = (Piece){str_slice(scan->file, kept->file),
                         kept->file,
                         at,
                         (Edge)kept->edge,
                         kept->quoting,
                         NULL};
        if (kept->is_hole || kept->escaped)
            piece->bytes = (Str){&kept->escaped, 1};
        if (kept->is_hole)
            piece->hole = unpack_hole(scan->arena, kept, *next_hole++);
        at += (uint32_t)piece->bytes.size;
        kept++;
    }
    return text;
}
