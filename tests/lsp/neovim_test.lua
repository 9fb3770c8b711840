-- glir-lsp through Neovim's own client, set up by the manual's lines. neovim_test.sh runs each of
-- these in an empty project. Those lines give the flags --target-env=vulkan1.2 and -Iinclude.
local e = ...
local same, holds, lacks, becomes = e.same, e.holds, e.lacks, e.becomes
local tests = {}

local HEAD = '#version 450\n'
local SHADER = HEAD .. [[
#define GAIN 1.5
#define BOOST(v) ((v) * GAIN)
struct Lamp { vec3 tint; float reach; };
layout(binding = 0) uniform Frame { float clock; Lamp lamps[3]; } frame;
const int samples = 4 * 4 + 1;
float falloff(Lamp lamp, float span) { float hidden = span; return lamp.reach / hidden; }
void main() {
    vec2 spot = vec2(BOOST(frame.clock), samples);
    float level = smoothstep(0.0, 1.0, spot.x) + frame.lamps[1].reach;
}
]]

-- What the menu offers after these keys, in a new line below the one with that text.
local function offered(below, keys)
    e.go(below)
    e.type('o' .. keys)
    local words = e.menu()
    e.type('<C-e><Esc>dd')
    return words
end

-- ---- Diagnostics

function tests.diagnostics_follow_the_typing()
    e.open('a.frag', SHADER)
    same(e.errors(), {})
    e.go('float level')
    e.type('oint whole = level * 2.0;')
    becomes(e.underlined, { '11:type-mismatch:level * 2.0' })
    same(e.diagnostic(1).source, 'glir')
    e.type('<C-u>level += glare;')
    becomes(e.underlined, { '11:unknown-name:glare' })
    e.type('<Esc>Ofloat glare = 1.0;<Esc>')
    becomes(e.underlined, {})
    e.type('u')
    becomes(e.underlined, { '11:unknown-name:glare' })
    same(e.read('a.frag'), SHADER)
end

function tests.each_ending_starts_the_server_and_gives_the_stage()
    for ending in ('vert tesc tese geom comp task mesh rgen rint rahit rchit rmiss rcall'):gmatch('%S+') do
        e.open('a.' .. ending, '#version 460\nvoid main() { discard; }\n')
        holds(e.errors(), '2:wrong-stage:discard')
    end
    e.open('a.frag', '#version 460\nvoid main() { discard; }\n')
    same(e.errors(), {})
end

function tests.a_diagnostic_leads_to_the_earlier_declaration()
    e.open('a.frag', HEAD .. 'float depth;\n\nint depth;\nvoid main() {}\n')
    same(e.errors(), { '4:redeclaration:depth' })
    same(e.related(1), { 'a.frag:2:depth' })
end

function tests.a_diagnostic_leads_to_the_macro()
    e.write('include/odd.glsl', '\n#define ODD (1 + true)\n')
    e.open('a.frag', HEAD .. '#include "odd.glsl"\nvoid main() { ODD; }\n')
    same(e.errors(), { '3:invalid-operands:ODD' })
    same(e.related(1), { 'include/odd.glsl:2:ODD' })
end

function tests.a_diagnostic_leads_through_each_include()
    e.write('inner.glsl', '\n\nfloat f = absent;\n')
    e.write('outer.glsl', '#include "inner.glsl"\n')
    e.open('a.frag', HEAD .. '#include "outer.glsl"\nvoid main() {}\n')
    same(e.errors(), { '2:unknown-name:"outer.glsl"' })
    holds(e.diagnostic(1).message, 'inner.glsl:3')
    same(e.related(1), { 'a.frag:2:"outer.glsl"', 'inner.glsl:3:absent', 'outer.glsl:1:"inner.glsl"' })
end

function tests.quick_fixes_mend_a_name_and_an_extension()
    e.open('a.comp', HEAD .. 'void main() {\n    uint total = 1;\n    totla++;\n    subgroupAdd(total);\n}\n')
    same(e.errors(), { '4:unknown-name:totla', '5:missing-extension:subgroupAdd' })
    e.go('totla')
    e.fix("Change to 'total'")
    same(e.errors(), { '5:missing-extension:subgroupAdd' })
    e.go('subgroupAdd')
    e.fix('GL_KHR_shader_subgroup_arithmetic')
    same(e.errors(), {})
    holds(e.text(), HEAD .. '#extension GL_KHR_shader_subgroup_arithmetic : require\nvoid', '    total++;\n')
end

function tests.broken_code_shows_each_error_and_keeps_its_names()
    e.open('a.frag', HEAD .. [[
float first() { return 1.0 + ; }
uniform = 3;
void main() {
    vec2 kept = vec2(first());
    float sum = (kept.x * );
    kept = nowhere;
}
]])
    same(e.errors(), { '2:syntax:;', '3:syntax:=', '6:syntax:)', '7:unknown-name:nowhere' })
    holds(e.hover('kept = nowhere'), 'vec2 kept')
    same(e.jump('definition', 'vec2(|first'), 'a.frag:2:first')
    holds(offered('nowhere', 'if (ke'), 'kept')
end

function tests.what_if_leaves_out_is_faded()
    e.open('a.frag', HEAD .. '#define FAST 0\n#if FAST\nfloat a; // é😀\nfloat b;\n#else\nfloat c;\n#endif\nvoid main() {}\n')
    becomes(e.faded_lines, { 4, 5 })
    e.go('FAST |0')
    e.type('r1')
    becomes(e.faded_lines, { 7 })
end

function tests.an_edit_in_a_header_changes_what_is_faded()
    e.write('h.glsl', '#define FAST 0\n')
    e.open('a.frag', HEAD .. '#include "h.glsl"\n#if FAST\nfloat a;\n#else\nfloat b;\n#endif\nvoid main() {}\n')
    becomes(e.faded_lines, { 4 })
    vim.cmd('split')
    e.open('h.glsl')
    e.type('$r1')
    same(e.errors(), {})
    vim.cmd('wincmd p')
    becomes(e.faded_lines, { 6 })
end

-- ---- Hover, completion and signatures

function tests.hover_says_what_a_name_is()
    e.open('a.frag', SHADER)
    holds(e.hover('spot.x'), 'vec2 spot')
    holds(e.hover('samples);'), 'const int samples = 17')
    holds(e.hover('lamps[1]'), 'Lamp lamps[3]', 'Offset: 16 bytes', 'Size: 48 bytes')
    holds(e.hover('BOOST(frame'), '#define BOOST(v) ((v) * GAIN)', '((frame.clock) * 1.5)')
    holds(e.hover('smoothstep'), 'float smoothstep(float', 'genFType smoothstep(', 'genDType smoothstep(')
end

function tests.completion_offers_what_is_in_scope()
    e.open('a.frag', SHADER)
    local words = offered('vec2 spot', '')
    holds(words, 'spot', 'samples', 'falloff', 'frame', 'Lamp', 'BOOST', 'mix')
    lacks(words, 'level', 'hidden', 'span', 'clock', 'binding')
    e.go('float level')
    e.type('olevel = sp')
    holds(e.menu(), 'spot')
    e.type('<C-n><C-y>.y;<Esc>')
    holds(e.text(), 'level = spot.y;')
    same(e.errors(), {})
end

function tests.completion_offers_members_and_swizzles()
    e.open('a.frag', SHADER)
    same(offered('float level', 'frame.'), { 'clock', 'lamps' })
    same(offered('float level', 'frame.lamps[0].'), { 'tint', 'reach' })
    local words = offered('float level', 'spot.')
    holds(words, 'x', 'y', 'xy', 'rg')
    lacks(words, 'z', 'xyz', 'spot')
end

function tests.completion_offers_the_layout_qualifiers_of_the_stage()
    e.open('a.frag', SHADER)
    local words = offered('const int', 'layout(')
    holds(words, 'location', 'binding', 'early_fragment_tests')
    lacks(words, 'local_size_x', 'samples')
    e.open('a.comp', SHADER)
    holds(offered('const int', 'layout('), 'local_size_x')
end

function tests.completion_offers_the_built_ins_of_the_stage_and_the_version()
    e.open('a.frag', SHADER)
    local words = offered('float level', '')
    holds(words, 'gl_FragCoord', 'dFdx', 'dFdxFine')
    lacks(words, 'gl_Position')
    e.type('ggf5r3')
    holds(e.text(), '#version 430')
    words = offered('float level', 'dFd')
    holds(words, 'dFdx')
    lacks(words, 'dFdxFine')
    e.open('a.vert', SHADER)
    words = offered('float level', '')
    holds(words, 'gl_Position')
    lacks(words, 'gl_FragCoord', 'dFdx')
end

function tests.completion_offers_the_built_ins_of_an_enabled_extension()
    e.open('a.comp', SHADER)
    lacks(offered('float level', 's'), 'subgroupAdd')
    e.type('ggo#extension GL_KHR_shader_subgroup_arithmetic : require<Esc>')
    local words = offered('float level', 's')
    holds(words, 'subgroupAdd')
    lacks(words, 'subgroupShuffle')
end

function tests.signature_help_marks_the_parameter()
    e.open('a.frag', SHADER)
    e.go('float level')
    e.type('ofalloff(')
    local text, marked = e.signature()
    holds(text, 'float falloff(Lamp lamp, float span)')
    same(marked, 'Lamp lamp')
    e.type('Lamp(vec3(1, 2, 3), 4.0), ')
    same(select(2, e.signature()), 'float span')
    e.type('clamp(')
    holds(e.signature(), 'genFType clamp(')
end

-- ---- Navigation

local function open_one_of_two_shaders()
    e.write('include/fog.glsl', [[
float fog(float z);
#define FOG(z) fog(z)
float fog(float z) { return exp(-z); }
float fog(vec3 p) { return p.z; }
]])
    e.write('sky/b.vert', HEAD .. '#include <fog.glsl>\nvoid main() { fog(3.0); }\n')
    e.write('other.frag', HEAD .. 'float fog(float z) { return z; }\nvoid main() { fog(1.0); }\n')
    e.open('a.frag', HEAD .. '#include "fog.glsl"\nvoid main() { fog(1.0); FOG(2.0); fog(vec3(0)); }\n')
end

function tests.a_jump_goes_through_includes_and_macros()
    open_one_of_two_shaders()
    for _, case in ipairs({
        { 'definition', 'fog(1.0)', 'include/fog.glsl:3:fog' },
        { 'definition', 'fog(vec3', 'include/fog.glsl:4:fog' },
        { 'declaration', 'fog(1.0)', 'include/fog.glsl:1:fog' },
        { 'definition', 'fog.glsl', 'include/fog.glsl:1:float' },
        { 'definition', 'FOG', 'include/fog.glsl:2:FOG' },
    }) do
        e.open('a.frag')
        same(e.jump(case[1], case[2]), case[3])
    end
    same(e.jump('definition', 'FOG(z) |fog'), 'include/fog.glsl:3:fog')
end

function tests.references_are_in_each_shader_that_sees_the_name()
    open_one_of_two_shaders()
    e.go('fog(1.0)')
    same(e.list('references'), {
        'a.frag:3:fog', 'include/fog.glsl:1:fog', 'include/fog.glsl:2:fog', 'include/fog.glsl:3:fog',
        'sky/b.vert:3:fog',
    })
end

function tests.rename_edits_headers_macros_and_closed_shaders()
    open_one_of_two_shaders()
    e.rename('fog(1.0)', 'thick_haze')
    holds(e.text('a.frag'), '{ thick_haze(1.0); FOG(2.0); fog(vec3(0)); }')
    holds(e.text('sky/b.vert'), '{ thick_haze(3.0); }')
    holds(e.text('include/fog.glsl'), 'float thick_haze(float z);', 'FOG(z) thick_haze(z)',
        'float thick_haze(float z) {', 'float fog(vec3 p)')
    same(vim.fn.bufloaded('other.frag'), 0)
    vim.cmd('silent wall')
    same(e.errors('a.frag'), {})
    e.rename('FOG', 'HAZE')
    holds(e.text('a.frag'), 'HAZE(2.0)')
    holds(e.text('include/fog.glsl'), '#define HAZE(z)')
end

function tests.rename_leaves_and_lists_what_if_leaves_out()
    e.open('a.frag', HEAD .. 'float old;\nvoid main() {\n    old++;\n#ifdef NEVER\n    old--;\n#endif\n}\n')
    e.rename('old', 'fresh')
    holds(e.text(), 'float fresh;', 'fresh++', 'old--')
    holds(e.messages(), 'not renamed', 'a.frag:6')
end

function tests.symbols_list_the_file_and_what_it_includes()
    e.write('include/more.glsl', '\nfloat fallback;\n')
    e.open('a.frag', SHADER .. '#include "more.glsl"\n')
    local places, texts = e.list('document_symbol')
    holds(texts, '[Constant] GAIN', '[Struct] Lamp', '[Field] reach', '[Variable] frame', '[Function] falloff')
    lacks(texts, 'spot', 'fallback')
    holds(places, 'a.frag:4:reach', 'a.frag:7:falloff')
    same(e.list('workspace_symbol', 'fall'), { 'a.frag:7:falloff', 'include/more.glsl:2:fallback' })
end

-- ---- Flags

local NEEDS_FLAGS = HEAD .. '#include <h.glsl>\nvoid main() { gl_Position = vec4(h + COUNT); }\n'

function tests.flags_come_from_the_settings()
    e.write('include/h.glsl', 'float h;\n')
    e.open('a.vert', NEEDS_FLAGS)
    same(e.errors(), { '3:unknown-name:COUNT' })
    e.notify('workspace/didChangeConfiguration', { settings = { glir = { flags = '-Iinclude -DCOUNT=2' } } })
    same(e.errors(), {})
end

function tests.flags_come_from_compile_commands_json()
    e.write('lib/h.glsl', 'float h;\n')
    e.write('compile_flags.txt', '-Ilib\n-DCOUNT=9\n')
    e.write('build/compile_commands.json', vim.fn.json_encode({ {
        directory = vim.fn.getcwd() .. '/build',
        file = '../src/a.glsl',
        command = 'glslc -I../lib -DCOUNT=7 -fshader-stage=vert ../src/a.glsl -o a.spv',
    } }))
    e.open('src/a.glsl', NEEDS_FLAGS)
    same(e.errors(), {})
    holds(e.hover('COUNT'), '#define COUNT 7')
end

function tests.flags_come_from_compile_flags_txt_and_a_save_reads_it_again()
    e.write('shaders/lib/h.glsl', 'float h;\n')
    e.write('shaders/compile_flags.txt', '-Ilib\n-DCOUNT=5\n')
    e.open('shaders/deep/a.vert', NEEDS_FLAGS)
    same(e.errors(), {})
    holds(e.hover('COUNT'), '#define COUNT 5')
    e.write('shaders/compile_flags.txt', '-Ilib\n')
    vim.cmd('silent write')
    same(e.errors(), { '3:unknown-name:COUNT' })
end

-- ---- Headers

function tests.a_header_is_checked_in_its_includer()
    e.write('passes/a.comp', HEAD .. 'uint given;\n#include "lane.glsl"\nvoid main() { lane(); }\n')
    e.open('include/lane.glsl', 'uint lane() {\n    return given + gl_LocalInvocationIndex;\n}\n')
    same(e.errors(), {})
    e.type('ggogl_FragCoord;<Esc>')
    same(e.errors(), { '2:wrong-stage:gl_FragCoord' })
    same(e.jump('definition', 'given'), 'passes/a.comp:2:given')
end

function tests.an_unsaved_header_takes_the_place_of_its_file()
    e.write('h.glsl', 'float saved;\n')
    e.open('a.frag', HEAD .. '#include "h.glsl"\nvoid main() { unsaved++; }\n')
    same(e.errors(), { '3:unknown-name:unsaved' })
    e.open('h.glsl')
    e.type('ofloat unsaved;<Esc>')
    same(e.errors('a.frag'), {})
    same(e.read('h.glsl'), 'float saved;\n')
    e.open('a.frag')
    vim.cmd('bwipeout! h.glsl')
    same(e.errors(), { '3:unknown-name:unsaved' })
end

-- ---- Positions and the protocol

local function edit_after_tabs_and_wide_text(line_end, format)
    local function file(line)
        return (('#version 450\nvoid main() {\n%s\n}\n'):format(line):gsub('\n', line_end))
    end
    vim.o.autoindent = false
    vim.cmd('filetype indent off')
    e.open('ä 漢.frag', file('\t/* é漢😀 */\tfloat width = 1.0; /* 😀😀 */ widht++;'))
    same(vim.bo.fileformat, format)
    same(e.errors(), { '3:unknown-name:widht' })
    vim.bo.formatoptions = ''
    e.go('😀😀')
    e.type('xi𝒳ü<CR><Esc>')
    same(e.errors(), { '4:unknown-name:widht' })
    e.type('kgJ')
    same(e.errors(), { '3:unknown-name:widht' })
    e.fix("Change to 'width'")
    same(e.jump('definition', 'width++'), 'ä 漢.frag:3:width')
    same(vim.fn.getline('.'):sub(vim.fn.col('.')):match('^width = '), 'width = ')
    e.rename('width++', 'w')
    same(e.errors(), {})
    vim.cmd('silent write')
    same(e.read('ä 漢.frag'), file('\t/* é漢😀 */\tfloat w = 1.0; /* 𝒳ü😀 */ w++;'))
end

function tests.positions_hold_with_tabs_and_text_beyond_ascii()
    edit_after_tabs_and_wide_text('\n', 'unix')
end

function tests.positions_hold_with_crlf()
    edit_after_tabs_and_wide_text('\r\n', 'dos')
end

function tests.a_malformed_request_gets_an_error_and_the_server_lives()
    local INVALID_PARAMS, METHOD_NOT_FOUND = -32602, -32601
    e.open('a.frag', SHADER)
    local document = { uri = vim.uri_from_bufnr(0) }
    same(e.request('textDocument/hover', { textDocument = 3 }).code, INVALID_PARAMS)
    same(e.request('textDocument/hover', { textDocument = document, position = 'here' }).code, INVALID_PARAMS)
    same(e.request('textDocument/unheardOf', { textDocument = document }).code, METHOD_NOT_FOUND)
    e.notify('textDocument/didChange', { textDocument = document, contentChanges = { { range = 1 } } })
    holds(e.hover('spot.x'), 'vec2 spot')
    e.type('ooops;<Esc>')
    same(e.errors(), { '11:unknown-name:oops' })
end

return tests
