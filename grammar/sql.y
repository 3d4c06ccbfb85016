/* Queries and the statements that change rows, for every dialect. DDL is mostly options that do
 * not matter here, so src/syntax/ddl.c picks out what does and passes its query to this grammar.
 *
 * The token filter (src/syntax/filter.h) settles what one token of lookahead cannot:
 *  1. Keyword or name. A word is a keyword only where grammar/keywords.def says so, so there is one
 *     kind of name and `FROM t LIMIT 1` cannot be read as an alias.
 *  2. `((SELECT 1) + 1)` or `((SELECT 1) UNION ...)`. A bracket that opens a query is OPEN_QUERY.
 *  3. The AND of a BETWEEN is BETWEEN_AND, and a `*` that follows no value is STAR.
 *  4. Precedence differs by dialect, so one spelling arrives as different tokens: `||` is CONCAT in
 *     Hive, SUM in Spark and BIT_OR in PostgreSQL. Spark's predicates are the LOOSE_ ones.
 *  5. A template hole is a HOLE where a value may start. Elsewhere its neighbours tell whether it
 *     is an operator, the tail of an expression, a part of FROM or a clause.
 *  6. Phrases that hold nothing of interest (types, frames, samples, row formats) are one token.
 *
 * Precedence settles the rest, each time for the longer reading, as the engines do (%prec SHORT):
 *  7. A comma after `VALUES (1)`, `LATERAL VIEW ... AS a` or `LIMIT 1` continues that list, and an
 *     alias after bare VALUES names them.
 *  8. A LATERAL VIEW belongs to the FROM before it, and a WINDOW or a hole to the SELECT before it.
 *  9. ORDER BY and LIMIT after a set operation apply to all of it. OFFSET joins its LIMIT.
 * 10. A hole after a select item continues its expression, and an ON or USING the latest join. */

%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {sql_}
%define api.token.prefix {T_}
%define api.token.raw
%define api.location.type {Span}
%define parse.error custom
%locations
%param {Builder *b}

%code requires {
#include "syntax/ast.h"
typedef struct Builder Builder;
typedef struct Token Token;
}

%code {
#include "syntax/build.h"
#include "syntax/errors.h"
#include "syntax/filter.h"

/* The stacks never move to the heap, so there is nothing to free on an error. */
#define YYINITDEPTH (5 * MAX_TREE_HEIGHT)
#define YYMAXDEPTH YYINITDEPTH

/* No rule is empty. */
#define YYLLOC_DEFAULT(whole, parts, count) ((whole) = (Span){(parts)[1].start, (parts)[count].end})

/* For builders that can refuse. */
#define CHECKED(result, node) do { if (!((result) = (node))) YYABORT; } while (0)

static inline int sql_lex(SQL_STYPE *value, Span *span, Builder *b) {
    const Token *token = filter_next(b->filter);
    value->token = token;
    *span = token->span;
    return token->kind;
}

/* Bison calls this only when its stack is full. */
static void sql_error(const Span *span, Builder *b, const char *message) {
    (void)message;
    refuse_depth(b, *span);
}
}

%union {
    Node *node;
    const Token *token;
}

%token EOF 0 "the end of the statement"
%token <token>
    NAME "a name" HOLE NUMBER STRING "a string" NULL BOOLEAN WORD_VALUE STAR TYPE "a type"
    OPEN "`(`" OPEN_QUERY "a subquery" CLOSE "`)`" OPEN_SQUARE "`[`" CLOSE_SQUARE "`]`"
    COMMA "`,`" DOT "`.`" COLON DOUBLE_COLON SEMICOLON INVALID HINT START_ROWS
    SELECT "SELECT" DISTINCT ALL DISTINCT_ON STAR_EXCEPT AS "AS" INTO FROM "FROM" WHERE "WHERE"
    GROUP_BY HAVING WINDOW QUALIFY ROLLUP CUBE GROUPING_SETS GROUPING_SUFFIX
    ORDER_BY "ORDER BY" SORT_BY CLUSTER_BY DISTRIBUTE_BY PARTITION_BY DIRECTION NULLS_ORDER
    LIMIT OFFSET FETCH LIMIT_WORDS LOCKING
    WITH CTE_OPTION SET_OPERATOR TIGHT_SET_OPERATOR VALUES TABLE TRANSFORM MAP FORMAT
    JOIN ON "ON" USING "USING" LATERAL LATERAL_VIEW ONLY TABLE_OPTION PIVOT OTHER_RELATION
    INSERT "INSERT" INSERT_DIRECTORY INSERT_OPTION PARTITION DEFAULT_VALUES RETURNING
    UPDATE DELETE MERGE SET "SET" MATCHED "WHEN MATCHED" MERGE_INSERT
    CASE WHEN "WHEN" THEN "THEN" ELSE "ELSE" END "END" CAST EXISTS ARRAY QUANTIFIER
    ARGUMENT_WORD NAMED_ARGUMENT FILTER WITHIN_GROUP NULL_TREATMENT INNER_NULL_TREATMENT OVER FRAME
    ARROW OR AND NOT IS IS_DISTINCT LOOSE_LIKE LOOSE_IN LOOSE_BETWEEN COMPARE "`=`" TIGHT_COMPARE
    LIKE IN BETWEEN BETWEEN_AND "AND" ESCAPE BIT_OR BIT_XOR BIT_AND CONCAT SIGN SUM TIMES PRODUCT
    POWER AT_TIME_ZONE SUFFIX TILDE
    PREFIX_HOLE OPERATOR_HOLE TAIL_HOLE FROM_HOLE CLAUSE_HOLE

%type <token> name
%type <node> statement change insert insert_target multi_insert partition partition_value
%type <node> update delete merge merge_action assignments assignment
%type <node> query body with cte cte_head subquery query_clause limit count offset values rows
%type <node> select select_head select_start select_clause items item alias names name_list
%type <node> transform script script_columns script_column
%type <node> from relations join_condition relation source table_name lateral_view lateral_head
%type <node> function_input function_source where group_by groupings grouping windows window_def
%type <node> order_by sort_keys sort_key window window_parts window_part
%type <node> range members call_body
%type <node> expr exprs star call arguments argument list whens when array elements slice

%precedence SHORT
%precedence COMMA NAME AS USING LATERAL_VIEW WINDOW CLAUSE_HOLE LIMIT OFFSET FETCH
%precedence ORDER_BY SORT_BY CLUSTER_BY DISTRIBUTE_BY LOCKING
%left SET_OPERATOR
%left TIGHT_SET_OPERATOR
%right ARROW
%left TAIL_HOLE PREFIX_HOLE
%left OR
%left AND
%precedence NOT
%left IS IS_DISTINCT LOOSE_LIKE LOOSE_IN LOOSE_BETWEEN
%left COMPARE OPERATOR_HOLE
%left LIKE IN BETWEEN TIGHT_COMPARE
%left ESCAPE
%left BIT_OR
%left BIT_XOR
%left BIT_AND
%left CONCAT
%left SIGN SUM
%left TIMES PRODUCT
%left POWER
%left AT_TIME_ZONE
%precedence TILDE
%precedence SUFFIX OPEN_SQUARE DOT DOUBLE_COLON

%%

start
    : statement { b->root = $1; (void)yynerrs; }
    | START_ROWS OPEN rows CLOSE { b->root = $3; }
    ;

/* ---- Statements ---- */

statement
    : query
    | change
    | with change { $$ = prepend($2, $1); }
    ;

change
    : insert | multi_insert | update | delete | merge
    | change RETURNING { $$ = add($1, phrase(b, NODE_CLAUSE, $2)); }
    ;

insert
    : insert_target query { $$ = add($1, $2); }
    | insert_target DEFAULT_VALUES { $$ = add(become($1, NODE_COMMAND, @$), phrase(b, NODE_CLAUSE, $2)); }
    ;

insert_target
    : INSERT table_name { $$ = flagged(wrap(b, NODE_INSERT, @$, $2), $1); }
    | INSERT_DIRECTORY { $$ = flagged(wrap(b, NODE_INSERT, @$, phrase(b, NODE_DIRECTORY, $1)), $1); }
    | insert_target AS NAME { $$ = $1; }
    | insert_target PARTITION OPEN partition CLOSE { $$ = add($1, spanning($4, @2, @5)); }
    | insert_target names { $$ = add($1, $2); }
    | insert_target INSERT_OPTION { $$ = insert_option(b, $1, $2); }
    | insert_target TABLE_OPTION { $$ = insert_option(b, $1, $2); }
    | insert_target CLAUSE_HOLE { $$ = insert_option(b, $1, $2); }
    ;

partition
    : partition_value { $$ = wrap(b, NODE_PARTITION, @$, $1); }
    | partition COMMA partition_value { $$ = add($1, $3); }
    ;

partition_value
    : name { $$ = named(b, NODE_ITEM, $1); }
    | name COMPARE expr { $$ = add(named(b, NODE_ITEM, $1), $3); }
    ;

multi_insert
    : from insert { $$ = pair(b, NODE_MULTI_INSERT, @$, $1, $2); }
    | multi_insert insert { $$ = add($1, $2); }
    ;

update
    : UPDATE relation SET assignments { $$ = prepend(become($4, NODE_COMMAND, @$), $2); }
    | update from { $$ = add($1, $2); }
    | update where { $$ = add($1, $2); }
    ;

assignments
    : assignment { $$ = wrap(b, NODE_CLAUSE, @$, $1); }
    | assignments COMMA assignment { $$ = add($1, $3); }
    ;

assignment
    : table_name COMPARE expr { $$ = $3; }
    | table_name OPEN_SQUARE slice CLOSE_SQUARE COMPARE expr { $$ = $6; }
    | names COMPARE expr { $$ = $3; }
    ;

delete
    : DELETE FROM relation { $$ = wrap(b, NODE_COMMAND, @$, $3); }
    | delete USING relations %prec SHORT { $$ = add($1, $3); }
    | delete where { $$ = add($1, $2); }
    ;

merge
    : MERGE relation USING relation ON expr { $$ = add(pair(b, NODE_COMMAND, @$, $2, $4), $6); }
    | merge MATCHED THEN merge_action { $$ = add($1, $4); }
    | merge MATCHED AND expr THEN merge_action { $$ = add(add($1, $4), $6); }
    ;

merge_action
    : DELETE { $$ = phrase(b, NODE_CLAUSE, $1); }
    | NAME NAME { $$ = spanning(phrase(b, NODE_CLAUSE, $1), @1, @2); }
    | UPDATE SET STAR { $$ = spanning(phrase(b, NODE_CLAUSE, $1), @1, @3); }
    | UPDATE SET assignments { $$ = titled(b, become($3, NODE_CLAUSE, @$), $1); }
    | MERGE_INSERT STAR { $$ = spanning(phrase(b, NODE_CLAUSE, $1), @1, @2); }
    | MERGE_INSERT VALUES list { $$ = add(phrase(b, NODE_CLAUSE, $1), $3); }
    | MERGE_INSERT names VALUES list { $$ = add(phrase(b, NODE_CLAUSE, $1), $4); }
    ;

/* ---- Queries ---- */

query
    : body { $$ = as_query(b, $1); }
    | with body { $$ = prepend(as_query(b, $2), $1); }
    ;

body
    : select %prec SHORT
    | subquery
    | values
    | TABLE table_name { $$ = spanning($2, @1, @2); }
    | HOLE { $$ = table_named(b, $1); }
    | body SET_OPERATOR body { CHECKED($$, set_operation(b, $1, $2, $3)); }
    | body TIGHT_SET_OPERATOR body { CHECKED($$, set_operation(b, $1, $2, $3)); }
    | body query_clause { CHECKED($$, add_clause(b, as_query(b, $1), $2)); }
    ;

subquery
    : OPEN_QUERY statement CLOSE { $$ = wrap(b, NODE_SUBQUERY, @$, $2); }
    ;

with
    : WITH cte { $$ = flagged(wrap(b, NODE_WITH, @$, $2), $1); }
    | with COMMA cte { $$ = add($1, $3); }
    | with CTE_OPTION { $$ = spanning($1, @1, @2); }
    | with CLAUSE_HOLE { $$ = add($1, add(named(b, NODE_CTE, $2), hidden_query(b, $2))); }
    ;

cte
    : cte_head AS subquery { $$ = add($1, $3); }
    | cte_head subquery { $$ = add($1, $2); }
    | cte_head AS OPEN HOLE CLOSE { $$ = add($1, spanning(hidden_query(b, $4), @3, @5)); }
    | CLAUSE_HOLE { $$ = add(named(b, NODE_CTE, $1), hidden_query(b, $1)); }
    ;

cte_head
    : name { $$ = named(b, NODE_CTE, $1); }
    | name names { $$ = add(named(b, NODE_CTE, $1), $2); }
    ;

query_clause
    : order_by
    | SORT_BY sort_keys %prec SHORT { $$ = become($2, NODE_SORT_BY, @$); }
    | CLUSTER_BY exprs %prec SHORT { $$ = key_list(b, $2, NODE_CLUSTER_BY, @$); }
    | DISTRIBUTE_BY exprs %prec SHORT { $$ = key_list(b, $2, NODE_DISTRIBUTE_BY, @$); }
    | windows %prec SHORT
    | limit
    | LOCKING { $$ = phrase(b, NODE_CLAUSE, $1); }
    | CLAUSE_HOLE { $$ = phrase(b, NODE_CLAUSE, $1); }
    ;

order_by
    : ORDER_BY sort_keys %prec SHORT { $$ = spanning($2, @1, @2); }
    ;

sort_keys
    : sort_key { $$ = wrap(b, NODE_ORDER_BY, @$, $1); }
    | sort_keys COMMA sort_key { $$ = add($1, $3); }
    ;

sort_key
    : expr %prec SHORT { $$ = wrap(b, NODE_SORT_KEY, @$, $1); }
    | expr DIRECTION { $$ = sort_key(b, @$, $1, $2, NULL); }
    | expr NULLS_ORDER { $$ = sort_key(b, @$, $1, NULL, $2); }
    | expr DIRECTION NULLS_ORDER { $$ = sort_key(b, @$, $1, $2, $3); }
    ;

limit
    : count %prec SHORT
    | count offset { $$ = add(spanning($1, @1, @2), $2); }
    | offset count { $$ = spanning(add($2, $1), @1, @2); }
    | offset %prec SHORT { $$ = pair(b, NODE_LIMIT, @$, no_count(b, @1), $1); }
    | LIMIT expr COMMA expr { $$ = pair(b, NODE_LIMIT, @$, $4, $2); }
    ;

count
    : LIMIT expr %prec SHORT { $$ = wrap(b, NODE_LIMIT, @$, $2); }
    | LIMIT ALL { $$ = wrap(b, NODE_LIMIT, @$, phrase(b, NODE_SPECIAL, $2)); }
    | FETCH LIMIT_WORDS { $$ = wrap(b, NODE_LIMIT, @$, build_special(b, @$, $1, NULL, NULL)); }
    | FETCH expr LIMIT_WORDS { $$ = wrap(b, NODE_LIMIT, @$, $3->op ? build_special(b, @$, $1, $2, NULL) : $2); }
    ;

offset
    : OFFSET expr { $$ = $2; }
    | OFFSET expr LIMIT_WORDS { $$ = $2; }
    ;

values
    : VALUES rows %prec SHORT { $$ = spanning($2, @1, @2); }
    | VALUES rows alias { $$ = add(spanning($2, @1, @2), $3); }
    ;

rows
    : expr %prec SHORT { $$ = wrap(b, NODE_VALUES, @$, values_row(b, $1)); }
    | rows COMMA expr %prec SHORT { $$ = add($1, values_row(b, $3)); }
    ;

/* ---- SELECT ---- */

select
    : select_head
    | select_head from %prec SHORT { $$ = add($1, $2); }
    | from select_head { $$ = prepend($2, $1); }
    | select select_clause { CHECKED($$, add_clause(b, $1, $2)); }
    ;

select_head
    : select_start items { $$ = add($1, $2); }
    | select_start { CHECKED($$, empty_select(b, $1)); }
    | select_start transform { $$ = add($1, wrap(b, NODE_SELECT_LIST, @2, $2)); }
    | MAP arguments script {
        Node *list = wrap(b, NODE_SELECT_LIST, @$, build_transform($2, @$, $3));
        $$ = wrap(b, NODE_SELECT, @$, list);
      }
    | select_head INTO { $$ = add($1, phrase(b, NODE_CLAUSE, $2)); }
    ;

select_start
    : SELECT { $$ = leaf(b, NODE_SELECT, @$); }
    | select_start HINT { $$ = add($1, build_hint(b, $2)); }
    | select_start ALL { $$ = $1; }
    | select_start DISTINCT { $$ = $1; $$->flags |= FLAG_DISTINCT; }
    | select_start DISTINCT_ON OPEN exprs CLOSE {
        $$ = add($1, titled(b, spanning(become($4, NODE_CLAUSE, @4), @2, @5), $2));
      }
    ;

items
    : item { $$ = wrap(b, NODE_SELECT_LIST, @$, $1); }
    | items COMMA item { $$ = add($1, $3); }
    | items TAIL_HOLE { $$ = add($1, wrap(b, NODE_ITEM, @2, verbatim(b, NODE_HOLE, $2))); }
    | items OPERATOR_HOLE item { $$ = add(add($1, wrap(b, NODE_ITEM, @2, verbatim(b, NODE_HOLE, $2))), $3); }
    ;

item
    : expr %prec SHORT { $$ = wrap(b, NODE_ITEM, @$, $1->flags & FLAG_QUOTED ? column_or_pattern(b, $1) : $1); }
    | expr NAME { $$ = pair(b, NODE_ITEM, @$, $1, named(b, NODE_ALIAS, $2)); }
    | expr AS NAME { $$ = pair(b, NODE_ITEM, @$, $1, spanning(named(b, NODE_ALIAS, $3), @2, @3)); }
    | expr AS names { $$ = pair(b, NODE_ITEM, @$, $1, spanning(become($3, NODE_ALIAS, @3), @2, @3)); }
    | star { $$ = wrap(b, NODE_ITEM, @$, $1); }
    | star AS NAME { $$ = pair(b, NODE_ITEM, @$, $1, spanning(named(b, NODE_ALIAS, $3), @2, @3)); }
    ;

star
    : STAR { $$ = leaf(b, NODE_STAR, @$); }
    | expr DOT STAR { $$ = qualified_star(b, @$, $1); }
    | star STAR_EXCEPT OPEN exprs CLOSE {
        $$ = add($1, titled(b, spanning(become($4, NODE_CLAUSE, @4), @2, @5), $2));
      }
    ;

alias
    : NAME { $$ = named(b, NODE_ALIAS, $1); }
    | AS NAME { $$ = spanning(named(b, NODE_ALIAS, $2), @1, @2); }
    | NAME names { $$ = renamed(b, become($2, NODE_ALIAS, @$), $1); }
    | AS NAME names { $$ = renamed(b, become($3, NODE_ALIAS, @$), $2); }
    | AS names { $$ = become($2, NODE_ALIAS, @$); }
    ;

name: NAME | HOLE ;

names
    : OPEN script_columns CLOSE { $$ = spanning($2, @1, @3); }
    ;

name_list
    : name { $$ = wrap(b, NODE_NAMES, @$, named(b, NODE_NAME, $1)); }
    | name_list COMMA name { $$ = add($1, named(b, NODE_NAME, $3)); }
    ;

transform
    : TRANSFORM OPEN arguments CLOSE script { $$ = build_transform($3, @$, $5); }
    | TRANSFORM OPEN CLOSE script { $$ = build_transform(leaf(b, NODE_ROW, @$), @$, $4); }
    ;

/* Its value is the ALIAS, or NULL. */
script
    : script_command { $$ = NULL; }
    | script_command AS names { $$ = spanning(become($3, NODE_ALIAS, @3), @2, @3); }
    | script_command AS script_columns { $$ = spanning(become($3, NODE_ALIAS, @3), @2, @3); }
    | script FORMAT
    ;

script_command: USING STRING | FORMAT USING STRING ;

script_columns
    : script_column { $$ = wrap(b, NODE_NAMES, @$, $1); }
    | script_columns COMMA script_column { $$ = add($1, $3); }
    ;

script_column
    : name { $$ = named(b, NODE_NAME, $1); }
    | name TYPE { $$ = named(b, NODE_NAME, $1); }
    ;

select_clause
    : where
    | group_by
    | HAVING expr { $$ = wrap(b, NODE_HAVING, @$, $2); }
    | windows %prec SHORT
    | QUALIFY expr { $$ = wrap(b, NODE_QUALIFY, @$, $2); }
    | lateral_view
    | CLAUSE_HOLE { $$ = phrase(b, NODE_CLAUSE, $1); }
    ;

where
    : WHERE expr { $$ = wrap(b, NODE_WHERE, @$, $2); }
    ;

group_by
    : GROUP_BY groupings { $$ = spanning($2, @1, @2); }
    | GROUP_BY groupings GROUPING_SUFFIX { $$ = spanning($2, @1, @3); $$->op = $3->op; }
    | GROUP_BY groupings GROUPING_SETS OPEN groupings CLOSE {
        $$ = add(spanning($2, @1, @2), spanning(become($5, NODE_GROUPING_SETS, @5), @3, @6));
      }
    | GROUP_BY ALL { $$ = leaf(b, NODE_GROUP_BY, @$); $$->op = GROUP_BY_ALL; }
    | GROUP_BY ALL groupings { $$ = spanning($3, @1, @3); }
    | GROUP_BY DISTINCT groupings { $$ = titled(b, become($3, NODE_CLAUSE, @$), $1); }
    ;

groupings
    : grouping { $$ = wrap(b, NODE_GROUP_BY, @$, $1); }
    | groupings COMMA grouping { $$ = add($1, $3); }
    ;

grouping
    : expr
    | ROLLUP OPEN exprs CLOSE { $$ = become($3, NODE_ROLLUP, @$); }
    | CUBE OPEN exprs CLOSE { $$ = become($3, NODE_CUBE, @$); }
    | GROUPING_SETS OPEN groupings CLOSE { $$ = become($3, NODE_GROUPING_SETS, @$); }
    ;

windows
    : WINDOW window_def { $$ = wrap(b, NODE_WINDOWS, @$, $2); }
    | windows COMMA window_def { $$ = add($1, $3); }
    ;

window_def
    : NAME AS window { $$ = add(named(b, NODE_WINDOW_DEF, $1), $3); }
    ;

window
    : name { $$ = named(b, NODE_WINDOW, $1); }
    | OPEN CLOSE { $$ = leaf(b, NODE_WINDOW, @$); }
    | OPEN window_parts CLOSE { $$ = spanning($2, @1, @3); }
    ;

window_parts
    : name { $$ = named(b, NODE_WINDOW, $1); }
    | window_part { CHECKED($$, add_window_part(b, leaf(b, NODE_WINDOW, @$), $1)); }
    | window_parts window_part { CHECKED($$, add_window_part(b, $1, $2)); }
    ;

window_part
    : PARTITION_BY exprs %prec SHORT { $$ = key_list(b, $2, NODE_PARTITION_BY, @$); }
    | DISTRIBUTE_BY exprs %prec SHORT { $$ = key_list(b, $2, NODE_PARTITION_BY, @$); }
    | CLUSTER_BY exprs %prec SHORT { $$ = key_list(b, $2, NODE_CLUSTER_BY, @$); }
    | order_by
    | SORT_BY sort_keys %prec SHORT { $$ = spanning($2, @1, @2); }
    | FRAME { $$ = verbatim(b, NODE_FRAME, $1); }
    ;

/* ---- FROM ---- */

from
    : FROM relations %prec SHORT { $$ = spanning($2, @1, @2); }
    ;

relations
    : relation { $$ = wrap(b, NODE_FROM, @$, $1); }
    | relations JOIN relation { $$ = add($1, build_join(b, $2, $3)); }
    | relations COMMA relation { $$ = add($1, build_join(b, $2, $3)); }
    | relations join_condition { CHECKED($$, add_join_condition(b, $1, $2)); }
    | relations lateral_view { $$ = add($1, $2); }
    | relations FROM_HOLE { $$ = add($1, phrase(b, NODE_CLAUSE, $2)); }
    | relations PIVOT { $$ = add($1, phrase(b, NODE_CLAUSE, $2)); }
    | relations PIVOT alias { $$ = add($1, add(phrase(b, NODE_CLAUSE, $2), $3)); }
    ;

join_condition
    : ON expr { $$ = wrap(b, NODE_ON, @$, $2); }
    | USING names { $$ = become($2, NODE_USING, @$); }
    | USING names AS NAME { $$ = become($2, NODE_USING, @$); }
    ;

relation
    : source
    | source alias { $$ = add($1, $2); }
    | source alias TABLE_OPTION { $$ = add(add($1, $2), phrase(b, NODE_CLAUSE, $3)); }
    | VALUES rows %prec SHORT { $$ = wrap(b, NODE_DERIVED, @$, spanning($2, @1, @2)); }
    | VALUES rows alias { $$ = pair(b, NODE_DERIVED, @$, spanning($2, @1, @2), $3); }
    | LATERAL relation { $$ = spanning($2, @1, @2); $$->flags |= FLAG_LATERAL; }
    ;

source
    : table_name
    | ONLY table_name { $$ = spanning($2, @1, @2); }
    | subquery { $$ = wrap(b, NODE_DERIVED, @$, $1); }
    | TABLE subquery { $$ = wrap(b, NODE_DERIVED, @$, $2); }
    | OPEN relations CLOSE { $$ = become($2, NODE_JOINED, @$); }
    | table_name OPEN CLOSE { $$ = table_function(b, @$, $1, leaf(b, NODE_ROW, @$)); }
    | table_name OPEN arguments CLOSE { $$ = table_function(b, @$, $1, $3); }
    | table_name OPEN function_input CLOSE { $$ = become($3, NODE_TABLE_FUNCTION, @$); }
    | OTHER_RELATION { $$ = phrase(b, NODE_TABLE_FUNCTION, $1); }
    | source TABLE_OPTION { $$ = add($1, phrase(b, NODE_CLAUSE, $2)); }
    ;

/* Hive's partitioned table functions: `noop(ON t PARTITION BY a ORDER BY b arg1(x), arg2(y))`. */
function_input
    : function_source
    | function_source call { $$ = add($1, $2); }
    | function_input COMMA call { $$ = add($1, $3); }
    ;

function_source
    : ON source %prec SHORT { $$ = wrap(b, NODE_TABLE_FUNCTION, @$, $2); }
    | ON source NAME { $$ = wrap(b, NODE_TABLE_FUNCTION, @$, add($2, named(b, NODE_ALIAS, $3))); }
    | function_source window_part { $$ = add($1, become($2, NODE_CLAUSE, @2)); }
    ;

table_name
    : NAME { $$ = table_named(b, $1); }
    | HOLE { $$ = table_named(b, $1); }
    | table_name DOT NAME { CHECKED($$, qualify(b, $1, $3)); }
    ;

lateral_view
    : lateral_head NAME { $$ = add($1, named(b, NODE_ALIAS, $2)); }
    | lateral_head AS name_list %prec SHORT { $$ = add($1, spanning(become($3, NODE_ALIAS, @3), @2, @3)); }
    | lateral_head NAME name_list %prec SHORT { $$ = add($1, lateral_alias(b, $2, $3)); }
    | lateral_head NAME AS name_list %prec SHORT { $$ = add($1, lateral_alias(b, $2, $4)); }
    ;

lateral_head
    : LATERAL_VIEW call { $$ = flagged(wrap(b, NODE_LATERAL_VIEW, @$, $2), $1); }
    ;

/* ---- Expressions ---- */

exprs
    : expr %prec SHORT { $$ = wrap(b, NODE_ROW, @$, $1); }
    | exprs COMMA expr %prec SHORT { $$ = add($1, $3); }
    ;

expr
    : NAME { $$ = named(b, NODE_COLUMN, $1); }
    | NUMBER { $$ = verbatim(b, NODE_NUMBER, $1); }
    | STRING { $$ = verbatim(b, NODE_STRING, $1); }
    | strings { $$ = leaf(b, NODE_STRING, @$); $$->name = str_slice(b->text, @$); }
    | NULL { $$ = leaf(b, NODE_NULL, @$); }
    | BOOLEAN { $$ = verbatim(b, NODE_BOOLEAN, $1); }
    | HOLE { $$ = verbatim(b, NODE_HOLE, $1); }
    | WORD_VALUE { $$ = phrase(b, NODE_SPECIAL, $1); }
    | NAME STRING { CHECKED($$, typed_literal(b, @$, $1, $2)); }
    | call
    | subquery
    | list { $$ = row_or_parens($1); }
    | EXISTS subquery { $$ = wrap(b, NODE_EXISTS, @$, $2); }
    | QUANTIFIER subquery { $$ = build_special(b, @$, $1, $2, NULL); }
    | QUANTIFIER list { $$ = titled(b, become($2, NODE_SPECIAL, @$), $1); }
    | ARRAY subquery { $$ = build_special(b, @$, $1, $2, NULL); }
    | ARRAY array { $$ = titled(b, spanning($2, @1, @2), $1); }
    | CAST OPEN expr AS TYPE CLOSE { $$ = build_cast(b, @$, $1, $3, $5); }
    | CASE whens END { $$ = spanning($2, @1, @3); }
    | CASE whens ELSE expr END { $$ = spanning(add($2, spanning(wrap(b, NODE_ELSE, @4, $4), @3, @4)), @1, @5); }

    | expr DOT NAME { $$ = renamed(b, wrap(b, NODE_FIELD, @$, $1), $3); }
    | expr OPEN_SQUARE expr CLOSE_SQUARE { $$ = pair(b, NODE_SUBSCRIPT, @$, $1, $3); }
    | expr OPEN_SQUARE range CLOSE_SQUARE { $$ = prepend(become($3, NODE_SPECIAL, @$), $1); }
    | expr DOUBLE_COLON TYPE { $$ = build_cast(b, @$, $2, $1, $3); }
    | expr SUFFIX { $$ = build_special(b, @$, $2, $1, NULL); }

    | SIGN expr %prec TILDE { $$ = build_unary(b, @$, $1, $2); }
    | TILDE expr { $$ = build_unary(b, @$, $1, $2); }
    | BIT_OR expr { CHECKED($$, prefix_operator(b, @$, $1, $2)); }
    | NOT expr { $$ = build_unary(b, @$, $1, $2); }

    | expr AT_TIME_ZONE expr { $$ = build_special(b, @$, $2, $1, $3); }
    | expr POWER expr { $$ = build_binary(b, $1, $2, $3); }
    | expr TIMES expr { $$ = build_binary(b, $1, $2, $3); }
    | expr PRODUCT expr { $$ = build_binary(b, $1, $2, $3); }
    | expr SIGN expr { $$ = build_binary(b, $1, $2, $3); }
    | expr SUM expr { $$ = build_binary(b, $1, $2, $3); }
    | expr CONCAT expr { $$ = build_binary(b, $1, $2, $3); }
    | expr BIT_AND expr { $$ = build_binary(b, $1, $2, $3); }
    | expr BIT_XOR expr { $$ = build_binary(b, $1, $2, $3); }
    | expr BIT_OR expr { $$ = build_binary(b, $1, $2, $3); }
    | expr ESCAPE expr { $$ = build_special(b, @$, $2, $1, $3); }
    | expr TIGHT_COMPARE expr { $$ = build_binary(b, $1, $2, $3); }
    | expr COMPARE expr { $$ = build_binary(b, $1, $2, $3); }
    | expr IS_DISTINCT expr { $$ = build_binary(b, $1, $2, $3); }
    | expr LIKE expr { $$ = build_binary(b, $1, $2, $3); }
    | expr LOOSE_LIKE expr { $$ = build_binary(b, $1, $2, $3); }
    | expr IN members { $$ = build_membership(b, @$, $1, $2, $3); }
    | expr LOOSE_IN members { $$ = build_membership(b, @$, $1, $2, $3); }
    | expr BETWEEN expr BETWEEN_AND expr %prec BETWEEN { $$ = build_between(b, $1, $2, $3, $5); }
    | expr LOOSE_BETWEEN expr BETWEEN_AND expr %prec LOOSE_BETWEEN { $$ = build_between(b, $1, $2, $3, $5); }
    | expr IS { $$ = is_test(b, @$, $1, $2); }
    | expr AND expr { $$ = build_chain(b, NODE_AND, $1, $3); }
    | expr OR expr { $$ = build_chain(b, NODE_OR, $1, $3); }
    | expr ARROW expr { CHECKED($$, build_lambda(b, $1, $3)); }

    | PREFIX_HOLE expr { $$ = pair(b, NODE_SPECIAL, @$, verbatim(b, NODE_HOLE, $1), $2); }
    | expr OPERATOR_HOLE expr { $$ = add(pair(b, NODE_SPECIAL, @$, $1, verbatim(b, NODE_HOLE, $2)), $3); }
    | expr TAIL_HOLE { $$ = pair(b, NODE_SPECIAL, @$, $1, verbatim(b, NODE_HOLE, $2)); }
    ;

/* Adjacent strings are one. */
strings: STRING STRING | strings STRING ;

list
    : OPEN CLOSE { $$ = leaf(b, NODE_ROW, @$); }
    | OPEN arguments CLOSE { $$ = spanning($2, @1, @3); }
    ;

members
    : list { $$ = $1; }
    | subquery { $$ = wrap(b, NODE_ROW, @$, $1); }
    | HOLE { $$ = wrap(b, NODE_ROW, @$, verbatim(b, NODE_HOLE, $1)); }
    ;

whens
    : when { $$ = wrap(b, NODE_CASE, @$, $1); }
    | expr when { $$ = pair(b, NODE_CASE, @$, $1, $2); }
    | whens when { $$ = add($1, $2); }
    ;

when
    : WHEN expr THEN expr { $$ = pair(b, NODE_WHEN, @$, $2, $4); }
    ;

array
    : OPEN_SQUARE CLOSE_SQUARE { $$ = leaf(b, NODE_SPECIAL, @$); }
    | OPEN_SQUARE exprs CLOSE_SQUARE { $$ = become($2, NODE_SPECIAL, @$); }
    | OPEN_SQUARE elements CLOSE_SQUARE { $$ = spanning($2, @1, @3); }
    ;

elements
    : array { $$ = wrap(b, NODE_SPECIAL, @$, $1); }
    | elements COMMA array { $$ = add($1, $3); }
    ;

slice: expr | range { $$ = $1; } ;

range
    : COLON { $$ = leaf(b, NODE_ROW, @$); }
    | expr COLON { $$ = wrap(b, NODE_ROW, @$, $1); }
    | COLON expr { $$ = wrap(b, NODE_ROW, @$, $2); }
    | expr COLON expr { $$ = pair(b, NODE_ROW, @$, $1, $3); }
    ;

/* The filter has joined a qualified function name into one NAME. */
call
    : NAME OPEN CLOSE { $$ = build_call(b, @$, $1, leaf(b, NODE_ROW, @$)); }
    | NAME OPEN call_body CLOSE { $$ = build_call(b, @$, $1, $3); }
    | NAME subquery { $$ = build_call(b, @$, $1, wrap(b, NODE_ROW, @$, $2)); }
    | call WITHIN_GROUP OPEN order_by CLOSE { $$ = spanning(add($1, $4), @1, @5); }
    | call FILTER OPEN WHERE expr CLOSE { $$ = add($1, spanning(wrap(b, NODE_FILTER, @5, $5), @2, @6)); }
    | call NULL_TREATMENT { $$ = flagged(spanning($1, @1, @2), $2); }
    | call OVER window { $$ = add($1, spanning($3, @2, @3)); }
    ;

call_body
    : arguments { $$ = $1; }
    | ALL arguments { $$ = $2; }
    | DISTINCT arguments { $$ = $2; $2->flags |= FLAG_DISTINCT; }
    | call_body INNER_NULL_TREATMENT { $$ = flagged($1, $2); }
    | call_body order_by { $$ = add($1, $2); }
    ;

arguments
    : argument { $$ = wrap(b, NODE_ROW, @$, $1); }
    | arguments COMMA argument { $$ = add($1, $3); }
    | arguments ARGUMENT_WORD argument { $$ = worded(add($1, $3)); }
    ;

argument
    : expr
    | star
    | expr AS NAME { $$ = build_argument(b, @$, $2, $1); }
    | NAME NAMED_ARGUMENT argument { $$ = build_argument(b, @$, $1, $3); }
    | TABLE table_name { $$ = build_argument(b, @$, $1, NULL); }
    | TABLE subquery { $$ = build_argument(b, @$, $1, $2); }
    | TABLE OPEN table_name CLOSE { $$ = build_argument(b, @$, $1, NULL); }
    | ARGUMENT_WORD argument { $$ = build_argument(b, @$, $1, $2); }
    ;

%%

static int yyreport_syntax_error(const yypcontext_t *context, Builder *b) {
    yysymbol_kind_t symbols[YYNTOKENS];
    Expected expected[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    for (int i = 0; i < count; i++)
        expected[i] = (Expected){(TokenKind)symbols[i], yysymbol_name(symbols[i])};
    refuse_token(b, b->filter->current, expected, (size_t)count);
    return 0;
}
