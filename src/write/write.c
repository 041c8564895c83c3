// The writer's pipeline: tidy, lower, plan, then print each section of the text.
#include "write/write.h"

#include "ir/copy.h"
#include "ir/passes.h"
#include "write/compact.h"
#include "write/lower.h"
#include "write/nesting.h"
#include "write/printer.h"
#include "write/switches.h"
#include "write/tidy.h"

static Program *prepare(Arena *arena, const Program *original, WriteOptions options) {
    Language language = options.language;
    Program *program = ir_copy_program(arena, original);
    ir_set_origin(program, language == LANGUAGE_WGSL ? ORIGIN_TOP_LEFT : ORIGIN_BOTTOM_LEFT);
    tidy_program(program, language);
    if (language == LANGUAGE_WGSL && options.for_page)
        chain_switches(program);
    ir_simplify(program);
    ir_prune(program);
    shorten_chains(program);
    lower_program(program, language);
    return program;
}

static void add_section(GString *text, const char *section) {
    if (*section && text->len)
        g_string_append_c(text, '\n');
    g_string_append(text, section + (*section == '\n'));
}

static void print_preamble(const Printer *printer, GString *text) {
    const Program *program = printer->program;
    if (!printer->is_wgsl && !printer->externals)
        g_string_append(text, "#version 300 es\n");
    if (program->notice && !printer->for_page)
        print_notice(program->notice, text);
    if (!printer->is_wgsl && (program->entry->result != type_void() || program->textures.count))
        g_string_append_printf(text, "precision highp float;\nprecision highp int;\n%s",
                               program->textures.count ? "precision highp sampler2D;\n" : "");
    else if (ir_uses_quads(program))
        add_section(text, "diagnostic(off, derivative_uniformity);\n");
}

const char *write_shader(Arena *arena, const Program *program, WriteOptions options) {
    g_autoptr(Arena) work = arena_new();
    program = prepare(work, program, options);
    Printer printer = {
        .arena = work,
        .program = program,
        .is_wgsl = options.language == LANGUAGE_WGSL,
        .for_page = options.for_page,
        .externals = options.externals,
        .plans = plan_program(work, program),
        .names = names_new(work, program, options),
        .node_names = NEW_ARRAY(work, const char *, program->node_count),
        .sampler_names = NEW_ARRAY(work, const char *, program->node_count),
        .function_names = NEW_ARRAY(work, const char *, program->function_count),
        .declared = arena_string_table(work),
        .structs = arena_pointer_table(work),
        .types = arena_text(work),
        .globals = arena_text(work),
        .helpers = arena_text(work),
        .code = arena_text(work),
    };

    for (const char *const *name = options.externals; name && *name; name++)
        names_claim_exactly(printer.names, *name);
    GString *interface = arena_text(work);
    print_interface(&printer, interface);
    print_stage_interface(&printer, interface);
    FunctionList functions = ir_call_order(work, program);
    EACH (function, functions)
        if (*function != program->entry)
            printer.function_names[(*function)->id] =
                names_claim(printer.names, (*function)->name, SCOPE_MODULE);
    EACH (function, functions)
        print_function(&printer, *function);

    GString *text = arena_text(arena);
    print_preamble(&printer, text);
    const GString *sections[] = {interface, printer.types, printer.globals, printer.helpers,
                                 printer.code};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        add_section(text, sections[i]->str);
    return options.is_compact ? compact_text(arena, text->str) : text->str;
}
