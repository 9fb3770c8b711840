// Sends what is typed to the worker, and shows its answer. An answer has parts of the user's text
// in it, so it only ever goes into textContent.
const element = (id) => document.getElementById(id);
const source = element('source');
const settings = element('settings');
const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });

// One request is out at a time, so that keys which are pressed meanwhile cost one compile in all.
// The worker's first message, which is empty, says that it has loaded.
let isBusy = true;
let isStale = true;

function request() {
    isStale = isBusy;
    if (isBusy)
        return;
    isBusy = true;
    const { stage, rules, target, optimize } = settings.elements;
    worker.postMessage({
        source: source.value,
        target: target.value,
        options: { stage: stage.value, rules: rules.value, optimize: optimize.checked },
    });
}

function moveCaretTo({ line, excerpt, caret }) {
    const lines = source.value.split('\n');
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    // The excerpt of a long line is only a part of it, and after a #line it is of another one.
    const found = lines[line - 1]?.indexOf(excerpt) ?? -1;
    const place = found < 0 ? start : start + found + caret;
    source.setSelectionRange(place, place);
    source.focus();
}

function itemFor(diagnostic) {
    const { line, column, severity, message } = diagnostic;
    const button = document.createElement('button');
    button.textContent = `${line}:${column}: ${severity}: ${message}`;
    button.addEventListener('click', () => moveCaretTo(diagnostic));
    const item = document.createElement('li');
    item.className = severity;
    item.append(button);
    return item;
}

function show({ status, diagnostics, panes }) {
    element('status').textContent = status;
    element('diagnostics').replaceChildren(...diagnostics.map(itemFor));
    for (const pane of document.querySelectorAll('pre')) {
        const { code, refusal } = panes[pane.id] ?? {};
        pane.textContent = code ?? refusal ?? '';
        pane.classList.toggle('refused', refusal !== undefined);
    }
}

worker.addEventListener('message', ({ data: answer }) => {
    if (answer)
        show(answer);
    isBusy = false;
    if (isStale)
        request();
    document.body.ariaBusy = isBusy;
});
worker.addEventListener('error', ({ message }) => {
    const reason = message ?? 'serve the copy of this page that "make npm" makes';
    element('status').textContent = `The compiler did not load: ${reason}`;
});
document.addEventListener('input', () => {
    document.body.ariaBusy = true;
    request();
});
