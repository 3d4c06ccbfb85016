/* The tables that a script makes, as they stand at each of its statements. */
#include "measure/verify.h"

/* A table that is made from more levels of others is read, not stood in for. */
enum { DEEPEST_STAND_IN = 100 };

/* After this statement, the name means this table. */
struct MadeEvent {
    size_t statement;
    Str name;
    Made *made;
    MadeEvent *next;
};

Str made_key(Walk *walk, const Node *table) {
    return script_qualify(&walk->script, &walk->arena, table->name);
}

static Made *new_made(MadeTables *tables, Str name) {
    Made *made = NEW(tables->arena, Made);
    made->name = str_copy(tables->arena, name);
    made->database = str_copy(tables->arena, tables->walk->script.database);
    return made;
}

/* The same table, to be read as it is stored. */
static Made *stored_version(MadeTables *tables, Made *made) {
    if (!made->stand_in)
        return made;
    if (!made->stored) {
        made->stored = new_made(tables, made->name);
        made->stored->is_gone = made->is_gone;
    }
    return made->stored;
}

Made *made_find(MadeTables *tables, const Node *table) {
    Made *made = map_get(&tables->by_name, made_key(tables->walk, table));
    /* A temporary view has no database. */
    made = made ? made : map_get(&tables->by_name, table->name);
    /* After a USE, the names in its query would mean other tables. */
    if (made && !str_equal_nocase(made->database, tables->walk->script.database))
        made = stored_version(tables, made);
    return made;
}

static Made *find_in_tables(void *tables, const Node *table) {
    return made_find(tables, table);
}

static void give_name(MadeTables *tables, Str name, Made *made) {
    if (map_get(&tables->by_name, name) == made)
        return;
    map_put(tables->arena, &tables->by_name, name, made);
    MadeEvent *event = NEW(tables->arena, MadeEvent);
    *event = (MadeEvent){tables->statement, name, made, NULL};
    *(tables->last_event ? &tables->last_event->next : &tables->first_event) = event;
    tables->last_event = event;
}

static void add_stand_in(MadeTables *tables, Made *made, const Node *query) {
    Arena *arena = tables->arena;
    Str name = str_format(arena, "made_%zu", ++tables->stand_in_count);
    RelationContext context = {arena, tables->walk,   tables->variables,
                               name,  find_in_tables, tables};
    StandIn *stand_in = NEW(arena, StandIn);
    *stand_in = (StandIn){name, relation_as_cte(&context, (QueryParts){.query = query}, name)};
    LIST_EACH(read, stand_in->relation.reads)
        made->depth = (*read)->depth >= made->depth ? (*read)->depth + 1 : made->depth;
    made->stand_in = made->depth <= DEEPEST_STAND_IN ? stand_in : NULL;
}

static void learn_creation(MadeTables *tables, const Node *create, const Node *target) {
    const Node *query = node_child(create, NODE_QUERY);
    bool may_exist = create->flags & FLAG_IF_NOT_EXISTS;
    if (may_exist && !query)
        return;
    Made *made = new_made(tables, made_key(tables->walk, target));
    made->is_gone = create->flags & FLAG_TEMPORARY;
    if (query && !node_child(create, NODE_NAMES) && !node_child(create, NODE_COLUMN_DEF))
        add_stand_in(tables, made, query);
    give_name(tables, made->name, made);
    if (made->is_gone && create->kind == NODE_CREATE_VIEW)
        give_name(tables, str_copy(tables->arena, target->name), made);
}

static void learn_change(MadeTables *tables, const Node *target, bool drops) {
    Str key = made_key(tables->walk, target);
    Made *made = map_get(&tables->by_name, key);
    if (!made && drops)
        return;
    made = made ? stored_version(tables, made) : new_made(tables, key);
    made->is_gone |= drops;
    give_name(tables, made->name, made);
}

static void learn_writes(MadeTables *tables, const Node *root) {
    const Node *target = node_child(root, NODE_TABLE);
    if (root->kind == NODE_CREATE_TABLE || root->kind == NODE_CREATE_VIEW) {
        learn_creation(tables, root, target);
    } else if (root->kind == NODE_INSERT && target) {
        learn_change(tables, target, false);
    } else if (root->kind == NODE_DROP || root->kind == NODE_MULTI_INSERT) {
        NODE_EACH(child, root) {
            if (child->kind == NODE_TABLE)
                learn_change(tables, child, true);
            else
                learn_writes(tables, child);
        }
    }
}

void made_learn(MadeTables *tables) {
    if (tables->walk->statement.root)
        learn_writes(tables, tables->walk->statement.root);
    tables->statement++;
}

void made_rewind(MadeTables *tables) {
    for (const MadeEvent *event = tables->first_event; event; event = event->next)
        map_put(tables->arena, &tables->by_name, event->name, NULL);
    tables->statement = 0;
}

void made_replay(MadeTables *tables) {
    const MadeEvent *event;
    while ((event = tables->first_event) && event->statement == tables->statement) {
        map_put(tables->arena, &tables->by_name, event->name, event->made);
        tables->first_event = event->next;
    }
    tables->statement++;
}
