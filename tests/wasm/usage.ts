// Only type-checked. A line after @ts-expect-error fails the check if the types take it.
import { compile, link, version } from 'glir';
import type { CompileOptions, Diagnostic, Reflection } from 'glir';
import { load } from 'glir/load';

declare const source: string;
declare function is<Type>(value: Type): void;

const plain = compile(source, { stage: 'frag', optimize: true, defines: { A: 1, B: '2.0' } });
is<Diagnostic[]>(plain.diagnostics);
// @ts-expect-error: a failure has no code
plain.spirv;
if (plain.ok) {
    is<Uint32Array>(plain.spirv);
    // @ts-expect-error: it was not asked for
    is<string>(plain.ir);
}

const full = compile(new Uint8Array(), { name: 'a.frag', target: 'tgsi', ir: true, reflect: true });
if (full.ok) {
    is<string>(full.text + full.ir);
    is<Reflection>(full.reflection);
    is<number | undefined>(full.reflection.uniforms[0]?.location);
    // @ts-expect-error: TGSI is text
    is<Uint32Array>(full.spirv);
}

const unknown = compile(source, {} as CompileOptions);
if (unknown.ok)
    is<Uint32Array | string | undefined>(unknown.spirv ?? unknown.text);

const program = link([{ source, stage: 'vert' }], {
    includes: (name, includer, angled) => angled ? null : { name: includer + name, source },
    attributeLocations: new Map([['place', 0]]),
});
if (program.ok)
    is<Uint32Array | undefined>(program.stages.vert?.spirv);

// @ts-expect-error: no such stage
compile(source, { stage: 'pixel' });
// @ts-expect-error: no such option
compile(source, { optimise: true });
// @ts-expect-error: only a link has it
compile(source, { separable: true });
// @ts-expect-error: a compile cannot wait
compile(source, { includes: async () => source });

is<string>(version);
is<typeof compile>((await load('glir.wasm')).compile);
