#!/usr/bin/env python3
"""glir-lsp as an editor has it, on projects in a temporary folder. $GLIR_LSP is the program."""

import json
import os
import re
import sys
import tempfile
import traceback
from pathlib import Path

from client import Client, Refusal, offset_of, position

HEAD = "#version 450\n"
MARK = re.compile(r"\$(\w+)\$")
NESTING = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}


class Project:
    """A $name$ in a file's text marks a place, and is left out of the file."""

    def __init__(self, folder):
        self.root = Path(folder).resolve() / "a project é"
        self.root.mkdir()
        self.client = Client(os.environ["GLIR_LSP"])
        self.texts, self.marks, self.is_started = {}, {}, False

    def start(self, capabilities=None, **params):
        self.is_started = True
        return self.client.start(self.root, capabilities, **params)

    def uri(self, name):
        return (self.root / name).as_uri()

    def unmark(self, name, text):
        while mark := MARK.search(text):
            text = text[: mark.start()] + text[mark.end() :]
            self.marks[mark[1]] = (self.uri(name), position(text, mark.start()))
        self.texts[self.uri(name)] = text
        return text

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(self.unmark(name, text).encode())

    def open(self, name, text=None):
        if not self.is_started:
            self.start()
        text = self.texts[self.uri(name)] if text is None else self.unmark(name, text)
        return self.client.open(self.uri(name), text)

    def change(self, name, text):
        return self.client.change(self.uri(name), {"text": self.unmark(name, text)})

    def shown(self, name):
        self.client.settle()
        return self.client.diagnostics[self.uri(name)]

    def ask(self, method, mark, **more):
        return self.client.ask(method, *self.marks[mark], **more)

    def hover(self, mark):
        return self.ask("hover", mark)["contents"]["value"]

    def labels(self, mark):
        return [item["label"] for item in self.ask("completion", mark)["items"]]

    def covered(self, uri, span):
        text = self.texts[uri]
        return text[offset_of(text, span["start"]) : offset_of(text, span["end"])]

    def marks_at(self, locations):
        places = [(each["uri"], each["range"]["start"]) for each in locations]
        names = {json.dumps(place, sort_keys=True): name for name, place in self.marks.items()}
        return sorted(names.get(json.dumps(place, sort_keys=True), str(place)) for place in places)

    def references(self, mark):
        return self.marks_at(self.ask("references", mark, context={"includeDeclaration": True}))

    def edited(self, edit):
        """The texts of the files that it changes, by their names."""
        texts = {}
        for uri, edits in edit["changes"].items():
            text = self.texts[uri]
            for each in reversed(edits):
                start, end = (offset_of(text, each["range"][side]) for side in ("start", "end"))
                text = text[:start] + each["newText"] + text[end:]
            texts[uri.rpartition("/")[2]] = text
        return texts

    def refusal(self, method, mark, **more):
        try:
            result = self.ask(method, mark, **more)
        except Refusal as refusal:
            return str(refusal)
        raise AssertionError(f"not refused: {result}")


def same(actual, expected):
    assert actual == expected, f"{actual!r} is not {expected!r}"


def holds(whole, *parts):
    for part in parts:
        assert part in whole, f"{part!r} is not in {whole!r}"


def lacks(whole, *parts):
    for part in parts:
        assert part not in whole, f"{part!r} is in {whole!r}"


def codes(diagnostics):
    return [each["code"] for each in diagnostics]


# ---- The protocol


def test_a_session_goes_in_order(p):
    p.client.notify("textDocument/didOpen", {"textDocument": {"uri": "x:", "text": "?"}})
    p.marks["a"] = ("x:", {"line": 0, "character": 0})
    holds(p.refusal("hover", "a"), "initialize")
    same(p.start()["serverInfo"]["name"], "glir-lsp")
    holds(p.refusal("hover", "a"), "is not open")
    p.client.request("shutdown", None)
    holds(p.refusal("hover", "a"), "shutdown")
    p.client.notify("exit", None)
    same(p.client.wait(), 0)


def test_to_end_without_a_shutdown_is_a_failure(p):
    p.start()
    p.client.write(b"Content-Length: 100\r\n\r\n{")
    same(p.client.wait(), 1)


def test_a_malformed_message_gets_its_error_and_the_server_lives(p):
    p.open("a.frag", HEAD + "void $a$main() {}")
    bodies = {
        b"{": (None, -32700),
        b"": (None, -32700),
        b'"\xff"': (None, -32700),
        b"[" * 100000: (None, -32700),
        b"[]": (None, -32600),
        b"5": (None, -32600),
        b'{"id": 7}': (7, -32600),
        b'{"id": "x", "method": 3}': ("x", -32600),
        b'{"id": [], "method": "shutdown"}': (None, -32600),
        b'{"id": 8, "method": "initialize"}': (8, -32600),
        b'{"id": 9, "method": "$/unknown"}': (9, -32601),
        b'{"id": 10, "method": "textDocument/didOpen"}': (10, -32601),
        b'{"id": 11, "method": "textDocument/hover", "params": 3}': (11, -32602),
        b'{"id": 12, "method": "workspace/symbol"}': (12, -32602),
    }
    for body, expected in bodies.items():
        p.client.send(body)
        answer = p.client.receive()
        same((answer["id"], answer["error"]["code"]), expected)
    for frame in [b"Content-Length: x\r\n\r\n{}", b"Content-Type: a\r\n\r\n{}", b"junk" * 9999,
                  b"Content-Length: -1\r\n\r\n", b"Content-Length: 99999999999999999999\r\n\r\n"]:
        p.client.write(frame)
        p.client.notify("workspace/symbol", {"query": "main"}, id="after")
        same(p.client.receive()["error"]["code"], -32700)
        same(p.client.receive()["result"][0]["name"], "main")
    p.marks["b"] = (p.uri("a.frag"), {"line": -1, "character": "0"})
    holds(p.refusal("hover", "b"), "position")
    p.client.notify("textDocument/didChange", {"textDocument": {"uri": p.uri("a.frag")},
                                               "contentChanges": [{"text": ""}, {"range": 1}]})
    holds(p.hover("a"), "void main()")
    holds(p.client.messages[-1]["params"]["message"], "contentChanges")


def test_positions_count_utf16_after_any_line_end(p):
    for end in ["\n", "\r\n", "\r"]:
        text = f"#version 450{end}void main() {{{end}\t/* é😀漢 */ float $a$x = $b$oops; $c$x++;{end}}}"
        (error,) = p.open("a.frag", text)
        same(error["range"]["start"], p.marks["b"][1])
        same(p.references("c"), ["a", "c"])
        same(p.client.change(p.uri("a.frag"), {"range": error["range"], "text": "/*😀*/ 1.0"}), [])


def test_a_byte_order_mark_or_half_a_pair_is_a_column(p):
    p.start()
    (error,) = p.client.open(p.uri("a.frag"), "\ufeff#version 450 \ud83d\n/* \\ud83d \udc00😀 */ void main() {}")
    same(error["range"]["start"], {"line": 0, "character": 14})
    same(p.client.ask("hover", p.uri("a.frag"), {"line": 1, "character": 23})["range"]["start"]["character"], 22)


def test_an_edit_past_the_end_is_at_the_end(p):
    p.open("a.frag", HEAD + "void main() {\n")
    far = {"line": 99, "character": 99}
    same(p.client.change(p.uri("a.frag"), {"range": {"start": far, "end": far}, "text": "}"}), [])


def test_a_buffer_needs_no_file(p):
    p.start()
    same(codes(p.client.open("untitled:One", HEAD + "void main() { gl_Position = 1; }")),
         ["type-mismatch", "guessed-stage"])
    same(codes(p.client.change("untitled:One", {"text": HEAD + "\0;"}))[0], "encoding")


# ---- Diagnostics


def test_a_diagnostic_has_its_range_and_related_places(p):
    p.write("h.glsl", "float $first$f;\n#define $macro$BAD (1 + true)\n")
    a, b = p.open("a.frag", HEAD + '#include "h.glsl"\nint f;\nvoid main() { BAD; }')
    same((a["code"], p.covered(p.uri("a.frag"), a["range"])), ("redeclaration", "f"))
    same(p.marks_at(each["location"] for each in a["relatedInformation"]), ["first"])
    same(p.covered(p.uri("a.frag"), b["range"]), "BAD")
    same(p.marks_at(each["location"] for each in b["relatedInformation"]), ["macro"])


def test_an_error_in_a_header_shows_at_the_include(p):
    p.write("inner.glsl", "\nfloat f = $error$true;\n")
    p.write("outer.glsl", '#include $inner$"inner.glsl"\n')
    (error,) = p.open("a.frag", HEAD + '#include $outer$"outer.glsl"\nvoid main() {}')
    same(error["range"]["start"], p.marks["outer"][1])
    holds(error["message"], "inner.glsl:2")
    same(p.marks_at(each["location"] for each in error["relatedInformation"]),
         ["error", "inner", "outer"])


def test_a_header_that_is_not_utf8_gives_valid_json(p):
    (p.root / "h.glsl").write_bytes(b"#error caf\xe9\n#define M \"\xe9\"\n")
    (error,) = p.open("a.frag", HEAD + '#include "h.glsl"\n#ifdef $m$M\n#endif\nvoid main() {}')
    holds(error["message"], "#error caf")
    holds(p.hover("m"), "#define M")


def test_each_fix_mends_its_error(p):
    p.start(initializationOptions={"flags": ["--target-env=vulkan1.1"]})
    for body in ["float color = 1.0; colr++;", "subgroupElect();", "float a = 1.0\n a++;"]:
        (error,) = p.open("a.comp", HEAD + f"void main() {{\n{body}\n}}")
        fix = p.client.ask("codeAction", p.uri("a.comp"), range=error["range"])[0]
        same(p.client.ask("codeAction", p.uri("a.comp"), range=error["range"], context={"only": ["source"]}), [])
        same((fix["kind"], fix["diagnostics"]), ("quickfix", [error]))
        same(p.change("a.comp", p.edited(fix["edit"])["a.comp"]), [])


def test_what_if_leaves_out_is_a_hint_or_a_comment(p):
    text = HEAD + "#if 0\n\tone é😀\n\n#elif 0\ntwo\n#else\nvoid main() {}\n#endif\n"
    hints = p.open("a.frag", text)
    same([p.covered(p.uri("a.frag"), each["range"]) for each in hints], ["\tone é😀\n\n", "two\n"])
    same({(each["severity"], *each["tags"]) for each in hints}, {(4, 1)})
    same(p.client.ask("semanticTokens/full", p.uri("a.frag"))["data"],
         [2, 0, 8, 0, 0, 3, 0, 3, 0, 0])


def test_a_guard_does_not_make_a_header_inactive(p):
    p.write("h.glsl", "#ifndef H\n#define H\nfloat f;\n#endif\n")
    p.write("a.frag", HEAD + '#include "h.glsl"\n#include "h.glsl"\nvoid main() {}')
    same(p.open("h.glsl"), [])


# ---- Flags

NEEDS_FLAGS = HEAD + "#include <h.glsl>\nvoid main() { gl_Position = vec4(VALUE + h); }"


def test_flags_come_from_the_settings(p):
    p.write("inc/h.glsl", "float h;")
    p.start(initializationOptions={"flags": "-Iinc -fshader-stage=vert"})
    same(codes(p.open("a.glsl", NEEDS_FLAGS)), ["unknown-name"])
    settings = {"glir": {"flags": ["-I", "inc", "-fshader-stage=vert", "-DVALUE=1"]}}
    p.client.notify("workspace/didChangeConfiguration", {"settings": settings})
    same(p.shown("a.glsl"), [])


def test_settings_are_asked_for(p):
    p.start({"workspace": {"configuration": True}})
    same(codes(p.open("a.frag", HEAD + "#if 0\nno\n#endif\nvoid main() { VALUE; }")), ["unknown-name", "inactive"])
    (request,) = p.client.messages
    same(request["params"], {"items": [{"section": "glir"}]})
    settings = {"flags": ["-DVALUE=1"], "markInactive": False}
    p.client.send(json.dumps({"id": request["id"], "result": [settings]}).encode())
    same(p.shown("a.frag"), [])


def test_flags_come_from_a_file_above(p):
    p.write("inc/h.glsl", "float h;")
    p.write("compile_flags.txt", "\ufeff# a comment\r\n-I inc\r\n-DVALUE=1 + 2 \r\n\r\n")
    same(p.open("deep/er/a.vert", NEEDS_FLAGS), [])
    p.write("compile_flags.txt", "-DOTHER=1 -Iinc\n")
    p.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
    same(codes(p.shown("deep/er/a.vert")), ["unknown-name"])


def test_flags_come_from_the_build(p):
    p.write("inc/h.glsl", "float h;")
    p.write("build/more", "-DVALUE=1")
    p.write("compile_flags.txt", "-DVALUE=wrong")
    build = str(p.root / "build")
    p.write("build/compile_commands.json", json.dumps([
        {"directory": build, "file": "../a.glsl",
         "command": "cd . && /bin/glslc -O -I ../inc @more -fshader-stage=vert ../a.glsl -o a && b"},
        {"directory": build, "file": str(p.root / "b.glsl"),
         "arguments": ["glslangValidator", "-V", "-S", "vert", "-I../inc", "-DVALUE=1", "../b.glsl"]},
        {"file": 3}, {"directory": build, "file": "c.vert", "arguments": []},
    ]))
    same(p.open("a.glsl", NEEDS_FLAGS), [])
    (error,) = p.open("b.glsl", NEEDS_FLAGS)
    holds(error["message"], "GL_GOOGLE_include_directive")


def test_wrong_flags_are_named_and_the_file_is_still_checked(p):
    for flag, words in [("-Wall", "-Wall"), ("--version", "other than a compile"), ("@gone", "gone")]:
        p.write("compile_flags.txt", flag)
        own, of_flags = p.open("a.frag", HEAD + "void main() { oops; }")
        same(own["code"], "unknown-name")
        holds(of_flags["message"], "compile_flags.txt", words)
    p.write("compile_flags.txt", "-std=c++17\n-isystem\n/usr/include\n-Doops=1\n-I")
    (warning,) = p.open("a.frag")
    holds(warning["message"], "some flags", "c++17")
    p.write("compile_flags.txt", "-Doops=1\n-MF\nfile")
    holds(p.open("a.frag")[-1]["message"], "without the flags", "-MF")
    p.write("compile_commands.json", "[{")
    p.open("a.frag")
    holds(p.client.messages[-1]["params"]["message"], "Cannot read", "compile_commands.json")


# ---- Includes


def test_a_header_is_checked_in_a_shader_that_includes_it(p):
    p.write("lib/h.glsl", "float f() { return $use$given + float(gl_LocalInvocationIndex); }")
    p.write("other.comp", HEAD + "// include\nvoid main() {}")
    p.write("s/a.comp", HEAD + 'float $given$given;\n#include "../lib/h.glsl"\nvoid main() { f(); }')
    same(p.open("lib/h.glsl"), [])
    same(p.marks_at(p.ask("definition", "use")), ["given"])
    same(codes(p.change("lib/h.glsl", "float f() { return gi$here$; }")), ["unknown-name"])
    holds(p.labels("here"), "given", "gl_LocalInvocationID")


def test_an_includer_may_have_its_version_from_the_flags(p):
    p.write("compile_flags.txt", "-std=450core")
    p.write("h.glsl", "float f() { return given; }")
    p.write("outer.glsl", '#include "h.glsl"')
    p.write("z.frag", 'float given;\n#include "outer.glsl"\nvoid main() {}')
    same(p.open("h.glsl"), [])


def test_unsaved_buffers_take_the_place_of_files(p):
    p.write("h.glsl", "float old;")
    same(codes(p.open("a.frag", HEAD + '#include "h.glsl"\nvoid main() { fresh; }')), ["unknown-name"])
    p.open("h.glsl", "float fresh;")
    same(p.shown("a.frag"), [])
    p.client.close(p.uri("h.glsl"))
    same(codes(p.shown("a.frag")), ["unknown-name"])


def test_a_header_that_is_not_saved_yet_is_found(p):
    same(codes(p.open("a.frag", HEAD + '#include "new/h.glsl"\nvoid main() {}')), ["include-failed"])
    p.open("new/h.glsl", "float f;")
    same(p.shown("a.frag"), [])


def test_a_header_is_checked_alone_until_something_includes_it(p):
    same(codes(p.open("h.glsl", "float f() { return given; }")), ["unknown-name", "guessed-stage"])
    p.open("a.frag", HEAD + 'float given;\n#include "h.glsl"\nvoid main() {}')
    same(p.shown("h.glsl"), [])
    p.change("a.frag", HEAD + "void main() {}")
    same(codes(p.shown("h.glsl"))[0], "unknown-name")


def test_a_link_leads_to_the_same_buffer(p):
    p.write("real/h.glsl", "")
    (p.root / "link").symlink_to("real")
    p.open("real/h.glsl", "float f;")
    same(p.open("a.frag", HEAD + '#include "link/h.glsl"\nvoid main() { f; }'), [])


# ---- Hover and completion

SHADER = HEAD + """#define SCALE 2.0
#define TWICE(v) ((v) * SCALE)
struct Light { vec3 color; float range; };
layout(set = 1, binding = 2) uniform Scene { float time; Light lights[2]; } $scene$scene;
layout(binding = 0) uniform sampler2D image;
const vec2 $size$size = vec2(SCALE, 3) * 2.0;
float shade(Light light, out int count) { count = 0; return light.range; }
void main() {
    float local = $twice$TWICE(scene.time);
    vec3 c = $mix$mix(scene.$lights$lights[0].color, vec3(0), local);
    BODY
}
"""


def test_hover_says_what_a_name_is(p):
    same(p.open("a.frag", SHADER.replace("BODY", "")), [])
    holds(p.hover("scene"), "layout(set = 1, binding = 2) uniform Scene scene")
    holds(p.hover("size"), "const vec2 size = vec2(4.0, 6.0)")
    holds(p.hover("lights"), "Light lights[2]", "Offset: 16 bytes", "Size: 32 bytes")
    holds(p.hover("twice"), "#define TWICE(v) ((v) * SCALE)", "((scene.time) * 2.0)")
    holds(p.hover("mix"), "vec3 mix(vec3, vec3, float)", "genFType mix(genFType, genFType, genFType)")
    p.marks["blank"] = (p.uri("a.frag"), {"line": 50, "character": 0})
    same(p.ask("hover", "blank"), None)


def test_completion_goes_by_the_place(p):
    cases = [
        ("lo$here$", ["local", "c", "shade", "scene", "Light", "TWICE", "mix", "gl_FragCoord", "vec3", "if"],
         ["light", "Scene", "gl_Position", "subgroupAdd", "texture2DLod", "binding"]),
        ("scene.lights[int(c.x)].$here$", ["color", "range"], ["local", "x"]),
        ("if (length(c.$here$", ["x", "xyz", "rgb", "length"], ["w", "local"]),
        ("TWICE(scene.ti$here$", ["time", "lights"], ["local"]),
        ("// lo$here$", [], ["local"]),
        ("c.x = 1.$here$", [], ["x", "local"]),
        ("\n#if SC$here$", ["SCALE"], ["local"]),
        ("\n#ifn$here$", ["ifndef"], ["local"]),
        ("\n#extension $here$", ["GL_EXT_ray_query"], ["local"]),
        ("} layout(location = 0, $here$", ["binding", "early_fragment_tests"], ["size", "local_size_x"]),
        ("} layout(location = $here$", ["size"], ["binding"]),
    ]
    for body, wanted, unwanted in cases:
        p.open("a.frag", SHADER.replace("BODY", body))
        holds(p.labels("here"), *wanted)
        lacks(p.labels("here"), *unwanted)


def test_signature_help_follows_the_arguments(p):
    cases = [
        ("shade(Light(vec3(1, 2, 3), 4.0), /* , */ $here$", "float shade(Light light, out int count)", "out int count"),
        ("Light(c, scene.lights[$here$", "struct Light { vec3 color; float range; }", "float range"),
        ("TWICE($here$", "#define TWICE(v)", "v"),
        ("texture(image, c.xy, $here$1.0);", "vec4 texture(sampler2D, vec2 P, float bias)", "float bias"),
        ("clamp(c, $here$", "genFType clamp(genFType, genFType, genFType)", "genFType"),
    ]
    for body, label, parameter in cases:
        p.open("a.frag", SHADER.replace("BODY", body))
        help = p.ask("signatureHelp", "here")
        active = help["signatures"][help["activeSignature"]]
        same((active["label"], active["parameters"][help["activeParameter"]]["label"]), (label, parameter))
    for body in ["abs(1); if ($here$", "\n#define PLAIN -(2)\nPLAIN($here$"]:
        p.open("a.frag", SHADER.replace("BODY", body))
        same(p.ask("signatureHelp", "here"), None)


# ---- Navigation


def write_two_shaders(p):
    p.write("h.glsl", """float $prototype$glow(float v);
#define GLOW(v) $body$glow(v)
float $definition$glow(float v) { return v; }
float glow(vec2 v) { return v.x; }
""")
    p.write("a.frag", HEAD + '#include $include$"h.glsl"\nvoid main() { $a$glow(1.0); GLOW(2.0); glow(vec2(0)); }')
    p.write("more/b.vert", HEAD + '#include "../h.glsl"\nvoid main() { $b$glow(1.0); }')
    p.write("c.frag", HEAD + "// include\nfloat glow(float v) { return v; }\nvoid main() { glow(1.0); }")
    p.open("a.frag")


def test_definition_and_references_go_through_includes_and_macros(p):
    write_two_shaders(p)
    same(p.marks_at(p.ask("definition", "a")), ["definition"])
    same(p.marks_at(p.ask("declaration", "a")), ["prototype"])
    same([each["uri"] for each in p.ask("definition", "include")], [p.uri("h.glsl")])
    same(p.references("a"), ["a", "b", "body", "definition", "prototype"])
    same(p.marks_at(p.ask("references", "a", context={})), ["a", "b", "body"])
    same(len(p.ask("documentHighlight", "a")), 1)


def test_rename_changes_each_shader_that_sees_the_name(p):
    write_two_shaders(p)
    texts = p.edited(p.ask("rename", "a", newName="shine"))
    same(sorted(texts), ["a.frag", "b.vert", "h.glsl"])
    holds(texts["a.frag"], "shine(1.0); GLOW(2.0); glow(vec2(0))")
    holds(texts["h.glsl"], "GLOW(v) shine(v)", "float glow(vec2 v)")


def test_rename_follows_a_name_that_means_several_things(p):
    p.write("h.glsl", "#define NEXT (step++)\nfloat get() { return given; }\n")
    for name in ["a.frag", "b.frag"]:
        p.write(name, HEAD + 'float $given$given;\n#include "h.glsl"\n'
                "void f() { int step; NEXT; }\nvoid main() { int $step$step; NEXT; }")
    p.open("b.frag")
    same(sorted(p.edited(p.ask("rename", "given", newName="taken"))), ["a.frag", "b.frag", "h.glsl"])
    lacks("".join(p.edited(p.ask("rename", "step", newName="n")).values()), "step")


def test_rename_sees_each_variant_of_the_build_and_names_what_none_has(p):
    p.write("a.frag", HEAD + "float $x$x;\nvoid main() {\n#if A\nx++;\n#elif B\nx--;\n#else\nx = xx;\n#endif\n}")
    p.write("compile_commands.json", json.dumps([
        {"directory": ".", "file": "a.frag", "command": f"glslc -D{macro}=1 a.frag"} for macro in "AB"]))
    p.open("a.frag")
    holds(p.edited(p.ask("rename", "x", newName="y"))["a.frag"], "y++", "y--", "x = xx")
    holds(p.client.messages[-1]["params"]["message"], "not renamed", ": a.frag:9")


def test_rename_says_what_it_could_not_follow(p):
    p.start(initializationOptions={"flags": ["--source=gl"]})
    p.open("a.vert", HEAD + "out V { vec2 $uv$uv; } v; // uv\nvoid main() {\nint i = ) v.uv;\n}")
    holds(p.edited(p.ask("rename", "uv", newName="st"))["a.vert"], "vec2 st;")
    unread, interface = (each["params"]["message"] for each in p.client.messages)
    holds(unread, ": a.vert:4")
    holds(interface, "other stages")


def test_rename_names_what_a_macro_or_an_if_has_dropped(p):
    p.write("h.glsl", "#define CHECK(v)\n#define SQUARE(a, v) v * v\nint $v$v;\n")
    p.write("a.frag", HEAD + '#include "h.glsl"\nvoid main() { v++;\nCHECK(v > 0); }')
    p.write("b.frag", HEAD + '#if X\n#include "h.glsl"\nint w = v;\n#endif\nvoid main() {}')
    p.open("h.glsl")
    p.ask("rename", "v", newName="u")
    same(p.client.messages[-1]["params"]["message"].rpartition(": ")[2], "a.frag:4, b.frag:4")


def test_a_macro_is_renamed_in_shaders_that_only_test_it(p):
    p.write("h.glsl", "#ifdef Q\n#endif\n")
    p.write("b.frag", HEAD + '#define FAST 1\n#include "h.glsl"\n#if Q\n#endif\nvoid main() {}')
    p.open("a.frag", HEAD + '#define $q$Q 2\n#include "h.glsl"\nvoid main() {}')
    holds(p.refusal("rename", "q", newName="FAST"), "mean something else")
    holds(p.edited(p.ask("rename", "q", newName="R"))["b.frag"], "#if R")


def test_a_rename_that_would_change_the_shader_is_refused(p):
    p.start(initializationOptions={"flags": ["-DFLAG=1"]})
    p.open("a.frag", HEAD + """#define GET(n) n ## _value
float outer, $pasted$a_value, taken;
void main() { float $inner$inner = $flag$FLAG; inner = outer + GET(a) + $sin$sin(1.0); float other; }""")
    for name, words in [("outer", "mean something else"), ("other", "already declared"),
                        ("if", "cannot be the name"), ("sin", "cannot be the name"),
                        ("FLAG", "cannot be the name"), ("gl_x", "reserved"), ("1x", "digit")]:
        holds(p.refusal("rename", "inner", newName=name), words)
    holds(p.refusal("rename", "pasted", newName="b"), "##")
    holds(p.refusal("rename", "flag", newName="b"), "flags")
    holds(p.refusal("prepareRename", "sin"), "built into")
    holds(p.edited(p.ask("rename", "inner", newName="taken"))["a.frag"], "taken = outer")


def test_symbols_are_an_outline(p):
    p.start(NESTING)
    p.write("h.glsl", "float shadow;")
    p.open("a.frag", SHADER.replace("BODY", "") + '#include "h.glsl"')
    outline = p.client.ask("documentSymbol", p.uri("a.frag"))
    same({each["name"]: [child["name"] for child in each["children"]] for each in outline},
         {"SCALE": [], "TWICE": [], "Light": ["color", "range"], "Scene": ["time", "lights"],
          "scene": [], "image": [], "size": [], "shade": [], "main": []})
    holds(p.covered(p.uri("a.frag"), outline[-1]["range"]), "void main() {", "}")
    same([each["name"] for each in p.client.request("workspace/symbol", {"query": "SHAD"})],
         ["shade", "shadow"])


def passes(test):
    with tempfile.TemporaryDirectory() as folder:
        project = Project(folder)
        try:
            test(project)
            if project.client.process.returncode is None:
                same(project.client.stop(), 0)
        except Exception:
            traceback.print_exc(file=sys.stdout)
            project.client.process.kill()
            return False
    return True


if __name__ == "__main__":
    failed = False
    for name, test in list(globals().items()):
        if name.startswith("test_"):
            is_right = passes(test)
            failed |= not is_right
            print("[       OK ]" if is_right else "[  FAILED  ]", name, flush=True)
    sys.exit(failed)
