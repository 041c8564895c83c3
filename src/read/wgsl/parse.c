// Parses declarations and statements.
#include "base/limits.h"
#include "read/wgsl/parser.h"

static const char *const ASSIGNMENTS[] = {
    "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", nullptr,
};

static void parse_statement(Parser *parser, StatementList *list);

static Declaration *declaration(Parser *parser, DeclarationKind kind, const Token *name) {
    Declaration *made = NEW(parser->arena, Declaration);
    *made = (Declaration){.kind = kind, .name = name};
    return made;
}

static Statement *add(Parser *parser, StatementList *list, StatementKind kind, const Token *token) {
    Statement *made = NEW(parser->arena, Statement);
    *made = (Statement){.kind = kind, .token = token};
    PUSH(parser->arena, *list, made);
    return made;
}

// name [: type] [= value]
static Declaration *parse_variable(Parser *parser, DeclarationKind kind) {
    ExpressionList templates = wgsl_parse_templates(parser);
    Declaration *variable = declaration(parser, kind, wgsl_expect_name(parser));
    if (templates.count > 0)
        variable->address_space = templates.items[0]->token;
    if (wgsl_accept(parser, ":"))
        variable->type = wgsl_parse_type(parser);
    bool needs_value = kind == DECLARATION_CONST || kind == DECLARATION_LET || !variable->type;
    if (needs_value ? wgsl_expect(parser, "=") : wgsl_accept(parser, "="))
        variable->value = wgsl_parse_expression(parser);
    return variable;
}

// What may be declared both inside a function and outside, or nullptr.
static Declaration *parse_common_declaration(Parser *parser) {
    if (wgsl_accept(parser, "var"))
        return parse_variable(parser, DECLARATION_VAR);
    if (wgsl_accept(parser, "const"))
        return parse_variable(parser, DECLARATION_CONST);
    if (!token_is(parser->next, "const_assert"))
        return nullptr;
    Declaration *assertion = declaration(parser, DECLARATION_ASSERT, parser->next++);
    assertion->value = wgsl_parse_expression(parser);
    return assertion;
}

static void parse_assignment(Parser *parser, StatementList *list, Expression *target) {
    Statement *assignment = add(parser, list, STATEMENT_ASSIGN, parser->next);
    assignment->target = target;
    if (wgsl_accept(parser, "-")) {
        wgsl_expect(parser, "-");
    } else if (g_strv_contains(ASSIGNMENTS, parser->next->text)) {
        parser->next++;
        assignment->value = wgsl_parse_expression(parser);
    } else if (!wgsl_accept(parser, "++")) {
        wgsl_expected(parser, parser->next->kind == TOKEN_WORD
                                  ? "an assignment (a declaration starts with let, var or const)"
                                  : "an assignment");
    }
}

// The statements that may also stand in the head of a for loop.
static void parse_simple_statement(Parser *parser, StatementList *list) {
    const Token *token = parser->next;
    Declaration *declared = wgsl_accept(parser, "let") ? parse_variable(parser, DECLARATION_LET)
                                                       : parse_common_declaration(parser);
    if (declared) {
        add(parser, list, STATEMENT_DECLARE, declared->name)->declaration = declared;
    } else if (wgsl_accept(parser, "_")) {
        Statement *ignoring = add(parser, list, STATEMENT_ASSIGN, wgsl_expect(parser, "="));
        ignoring->value = wgsl_parse_expression(parser);
    } else {
        Expression *first = wgsl_parse_unary(parser);
        if (first->kind == EXPRESSION_CALL)
            add(parser, list, STATEMENT_CALL, token)->value = first;
        else
            parse_assignment(parser, list, first);
    }
}

static void open_block(Parser *parser) {
    wgsl_parse_attributes(parser);
    wgsl_expect(parser, "{");
}

static StatementList parse_block(Parser *parser) {
    StatementList list = {};
    open_block(parser);
    while (!wgsl_accept(parser, "}"))
        parse_statement(parser, &list);
    return list;
}

static void parse_if(Parser *parser, Statement *branch) {
    branch->value = wgsl_parse_expression(parser);
    branch->body = parse_block(parser);
    if (!wgsl_accept(parser, "else"))
        return;
    const Token *keyword = wgsl_accept(parser, "if");
    if (!keyword) {
        branch->tail = parse_block(parser);
        return;
    }
    // A chain of these is flat to its author, so it has the larger limit of the program form.
    if (++parser->else_ifs > LIMIT_INLINED_DEPTH)
        FAIL(parser, keyword->where, "'else if' is nested deeper than the limit of %d levels",
             LIMIT_INLINED_DEPTH);
    parse_if(parser, add(parser, &branch->tail, STATEMENT_IF, keyword));
    parser->else_ifs--;
}

static void parse_case(Parser *parser, Statement *clause) {
    if (wgsl_accept(parser, "default")) {
        clause->is_default = true;
    } else if (wgsl_accept(parser, "case")) {
        do {
            if (wgsl_accept(parser, "default"))
                clause->is_default = true;
            else
                PUSH(parser->arena, clause->selectors, wgsl_parse_expression(parser));
        } while (wgsl_accept(parser, ",") && !token_is(parser->next, ":") &&
                 !token_is(parser->next, "{"));
    } else {
        wgsl_expected(parser, "'case' or 'default'");
    }
    wgsl_accept(parser, ":");
    clause->body = parse_block(parser);
}

static void parse_switch(Parser *parser, Statement *choice) {
    choice->value = wgsl_parse_expression(parser);
    open_block(parser);
    while (!wgsl_accept(parser, "}"))
        parse_case(parser, add(parser, &choice->body, STATEMENT_CASE, parser->next));
}

static void parse_loop(Parser *parser, Statement *loop) {
    open_block(parser);
    while (!token_is(parser->next, "}") && !token_is(parser->next, "continuing"))
        parse_statement(parser, &loop->body);
    if (wgsl_accept(parser, "continuing"))
        loop->tail = parse_block(parser);
    wgsl_expect(parser, "}");
}

static void parse_while(Parser *parser, Statement *loop) {
    loop->value = wgsl_parse_expression(parser);
    loop->body = parse_block(parser);
}

// A for loop is a block: its first statement, then a while loop with a step.
static void parse_for(Parser *parser, Statement *block) {
    wgsl_expect(parser, "(");
    if (!token_is(parser->next, ";"))
        parse_simple_statement(parser, &block->body);
    wgsl_expect(parser, ";");
    Statement *loop = add(parser, &block->body, STATEMENT_WHILE, block->token);
    if (!token_is(parser->next, ";"))
        loop->value = wgsl_parse_expression(parser);
    wgsl_expect(parser, ";");
    if (!token_is(parser->next, ")"))
        parse_simple_statement(parser, &loop->tail);
    wgsl_expect(parser, ")");
    loop->body = parse_block(parser);
}

static void parse_break(Parser *parser, Statement *jump) {
    if (wgsl_accept(parser, "if")) {
        jump->kind = STATEMENT_BREAK_IF;
        jump->value = wgsl_parse_expression(parser);
    }
    wgsl_expect(parser, ";");
}

static void parse_return(Parser *parser, Statement *jump) {
    if (!token_is(parser->next, ";"))
        jump->value = wgsl_parse_expression(parser);
    wgsl_expect(parser, ";");
}

static void parse_bare_jump(Parser *parser, Statement *) {
    wgsl_expect(parser, ";");
}

static const struct {
    const char *keyword;
    StatementKind kind;
    void (*parse_rest)(Parser *parser, Statement *statement);
} CONTROL[] = {
    {"if", STATEMENT_IF, parse_if},
    {"switch", STATEMENT_SWITCH, parse_switch},
    {"loop", STATEMENT_LOOP, parse_loop},
    {"while", STATEMENT_WHILE, parse_while},
    {"for", STATEMENT_BLOCK, parse_for},
    {"break", STATEMENT_BREAK, parse_break},
    {"return", STATEMENT_RETURN, parse_return},
    {"continue", STATEMENT_CONTINUE, parse_bare_jump},
    {"discard", STATEMENT_DISCARD, parse_bare_jump},
};

static bool parse_control(Parser *parser, StatementList *list) {
    for (size_t i = 0; i < G_N_ELEMENTS(CONTROL); i++) {
        const Token *keyword = wgsl_accept(parser, CONTROL[i].keyword);
        if (keyword) {
            CONTROL[i].parse_rest(parser, add(parser, list, CONTROL[i].kind, keyword));
            return true;
        }
    }
    return false;
}

static void parse_statement(Parser *parser, StatementList *list) {
    wgsl_parse_attributes(parser);
    const Token *token = parser->next;
    if (token->kind == TOKEN_END)
        wgsl_expected(parser, "'}'");
    wgsl_descend(parser->failure, token->where);
    if (token_is(token, "{")) {
        Statement *block = add(parser, list, STATEMENT_BLOCK, token);
        block->body = parse_block(parser);
    } else if (!parse_control(parser, list) && !wgsl_accept(parser, ";")) {
        parse_simple_statement(parser, list);
        wgsl_expect(parser, ";");
    }
    wgsl_ascend(parser->failure);
}

// A struct's members or a function's parameters.
static DeclarationList parse_parts(Parser *parser, const char *opening, const char *closing) {
    DeclarationList parts = {};
    wgsl_expect(parser, opening);
    while (wgsl_list_goes_on(parser, parts.count, closing)) {
        Attributes attributes = wgsl_parse_attributes(parser);
        Declaration *part = declaration(parser, DECLARATION_PART, wgsl_expect_name(parser));
        part->attributes = attributes;
        wgsl_expect(parser, ":");
        part->type = wgsl_parse_type(parser);
        PUSH(parser->arena, parts, part);
    }
    return parts;
}

static Declaration *parse_function(Parser *parser) {
    Declaration *function = declaration(parser, DECLARATION_FUNCTION, wgsl_expect_name(parser));
    function->parts = parse_parts(parser, "(", ")");
    if (wgsl_accept(parser, "->")) {
        function->result_attributes = wgsl_parse_attributes(parser);
        function->type = wgsl_parse_type(parser);
    }
    function->body = parse_block(parser);
    return function;
}

static Declaration *parse_module_declaration(Parser *parser) {
    if (wgsl_accept(parser, "fn"))
        return parse_function(parser);
    Declaration *declared;
    if (wgsl_accept(parser, "struct")) {
        declared = declaration(parser, DECLARATION_STRUCT, wgsl_expect_name(parser));
        declared->parts = parse_parts(parser, "{", "}");
        return declared;
    }
    if (wgsl_accept(parser, "alias")) {
        declared = declaration(parser, DECLARATION_ALIAS, wgsl_expect_name(parser));
        wgsl_expect(parser, "=");
        declared->type = wgsl_parse_type(parser);
    } else if (wgsl_accept(parser, "override")) {
        declared = parse_variable(parser, DECLARATION_OVERRIDE);
    } else if (!(declared = parse_common_declaration(parser))) {
        wgsl_expected(parser, "a declaration (fn, const, var, override, struct or alias)");
    }
    wgsl_expect(parser, ";");
    return declared;
}

// Directives only switch things on. What scrim lacks is refused where it is used.
static bool skip_directive(Parser *parser) {
    if (wgsl_accept(parser, "enable") || wgsl_accept(parser, "requires")) {
        for (int names = 0; wgsl_list_goes_on(parser, names, ";"); names++)
            wgsl_expect_name(parser);
        return true;
    }
    if (!wgsl_accept(parser, "diagnostic"))
        return false;
    wgsl_expect(parser, "(");
    for (int items = 0; wgsl_list_goes_on(parser, items, ")"); items++)
        wgsl_parse_expression(parser);
    wgsl_expect(parser, ";");
    return true;
}

DeclarationList wgsl_parse(Arena *arena, const Token *tokens, Bailout *failure) {
    Parser parser = {arena, failure, .next = tokens};
    DeclarationList module = {};
    while (parser.next->kind != TOKEN_END) {
        if (wgsl_accept(&parser, ";") || skip_directive(&parser))
            continue;
        Attributes attributes = wgsl_parse_attributes(&parser);
        Declaration *declared = parse_module_declaration(&parser);
        declared->attributes = attributes;
        PUSH(arena, module, declared);
    }
    return module;
}
