// wasm.mjs TARBALL ROUNDS: the npm package beside @webgpu/glslang, which is installed for this into
// a temporary folder. docs/webassembly.md explains each figure.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';

const PEER = '@webgpu/glslang';
const PEER_VERSION = '0.0.15';
/** Where each has the files that Node loads. */
const FOLDERS = { glir: 'glir', [PEER]: `${PEER}/dist/node-devel` };

const beside = (path) => new URL(path, import.meta.url);
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

function install(tarball) {
    const options = ['--prefix', '.', '--no-audit', '--no-fund', '--ignore-scripts', '--silent'];
    execFileSync('npm', ['install', ...options, tarball, `${PEER}@${PEER_VERSION}`], { stdio: 'inherit' });
    copyFileSync(beside('wasm_trial.mjs'), 'trial.mjs');
    // The peer has no #include.
    const example = (name) => readFileSync(beside(`../examples/shaders/${name}`), 'utf8');
    writeFileSync('shader.frag', example('lit.frag').replace(/#include.*/, example('lighting.glsl')));
}

function sizesOf(name) {
    const folder = join('node_modules', FOLDERS[name]);
    const contents = (ending) => Buffer.concat(readdirSync(folder)
        .filter((file) => file.endsWith(ending)).map((file) => readFileSync(join(folder, file))));
    return {
        'module, KB': contents('.wasm').length / 1e3,
        'module gzipped, KB': gzipSync(contents('.wasm')).length / 1e3,
        'JavaScript gzipped, KB': gzipSync(contents('.js')).length / 1e3,
    };
}

/** The sides take turns, so that a busy spell of the machine falls on both. */
function measure(names, rounds) {
    const trial = (name) => JSON.parse(execFileSync(process.execPath, ['trial.mjs', name]));
    const trials = Array.from({ length: rounds }, () => names.map(trial));
    return names.map((name, side) => {
        const figures = sizesOf(name);
        for (const what in trials[0][side])
            figures[what] = median(trials.map((round) => round[side][what]));
        return figures;
    });
}

function print([ours, theirs]) {
    const row = (what, ...cells) =>
        console.log(what.padEnd(28) + cells.map((cell) => cell.padStart(17)).join(''));
    console.log(`Node ${process.versions.node} on ${cpus()[0].model}`);
    row('', 'glir', PEER, 'ratio');
    for (const what in ours)
        row(what, ...[ours[what], theirs[what], ours[what] / theirs[what]].map((n) => n.toFixed(2)));
}

const [tarball, rounds] = [resolve(process.argv[2]), Number(process.argv[3])];
const scratch = mkdtempSync(join(tmpdir(), 'glir-'));
try {
    process.chdir(scratch);
    install(tarball);
    print(measure(Object.keys(FOLDERS), rounds));
} finally {
    rmSync(scratch, { recursive: true });
}
