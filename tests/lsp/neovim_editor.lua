-- What a user does in Neovim and sees there, for neovim_test.lua. A test is a coroutine that gives
-- way to the editor's main loop whenever it waits, so keys are typed and menus open as at a desk.
local api, fn = vim.api, vim.fn
local editor = {}

local PATIENCE_SECONDS = tonumber(vim.env.PATIENCE) or 30
local is_modern = vim.lsp.enable ~= nil
local messages = {}

-- ---- Checking and waiting

function editor.same(actual, expected)
    if not vim.deep_equal(actual, expected) then
        error(vim.inspect(actual) .. ' is not ' .. vim.inspect(expected), 2)
    end
end

local function has(whole, part)
    if type(whole) == 'table' then
        return vim.tbl_contains(whole, part)
    end
    return whole:find(part, 1, true) ~= nil
end

function editor.holds(whole, ...)
    for _, part in ipairs({ ... }) do
        assert(has(whole, part), part .. ' is not in ' .. vim.inspect(whole))
    end
end

function editor.lacks(whole, ...)
    for _, part in ipairs({ ... }) do
        assert(not has(whole, part), part .. ' is in ' .. vim.inspect(whole))
    end
end

-- Gives the condition's first true value.
local function wait_for(what, condition)
    local deadline = os.time() + PATIENCE_SECONDS
    while true do
        local value = condition()
        if value then
            return value
        end
        if os.time() > deadline then
            error('waited in vain for ' .. (type(what) == 'function' and what() or what), 2)
        end
        coroutine.yield()
    end
end

function editor.becomes(look, expected)
    wait_for(function()
        return vim.inspect(look()) .. ' to become ' .. vim.inspect(expected)
    end, function()
        return vim.deep_equal(look(), expected)
    end)
end

-- ---- The server

local function client()
    return wait_for('the server to take this buffer', function()
        local _, found = next(is_modern and vim.lsp.get_clients({ bufnr = 0 }) or vim.lsp.buf_get_clients(0))
        return found and found.initialized and found
    end)
end

-- Its methods take no self in an old Neovim.
local function call_client(method, ...)
    local own = client()
    if is_modern then
        return own[method](own, ...)
    end
    return own[method](...)
end

function editor.notify(method, params)
    call_client('notify', method, params)
end

-- Gives the error, and the result.
function editor.request(method, params)
    local answer
    call_client('request', method, params, function(fault, result)
        answer = { fault, result }
    end, api.nvim_get_current_buf())
    wait_for('the answer to ' .. method, function()
        return answer
    end)
    return answer[1], answer[2]
end

-- The server answers in order, so after this Neovim has handled all that it had to say.
local function settle()
    editor.same(editor.request('workspace/symbol', { query = '?' }), nil)
end

-- ---- Files and keys

function editor.write(name, text)
    fn.mkdir(fn.fnamemodify(name, ':h'), 'p')
    local file = assert(io.open(name, 'wb'))
    assert(file:write(text))
    file:close()
end

function editor.read(name)
    local file = assert(io.open(name, 'rb'))
    local text = file:read('*a')
    file:close()
    return text
end

function editor.open(name, text)
    if text then
        editor.write(name, text)
    end
    vim.cmd((fn.bufloaded(name) == 1 and 'buffer ' or 'edit ') .. fn.fnameescape(name))
    settle()
end

function editor.text(name)
    return table.concat(api.nvim_buf_get_lines(name and fn.bufnr(name) or 0, 0, -1, true), '\n')
end

function editor.type(keys)
    vim.g.is_typed = false
    api.nvim_feedkeys(api.nvim_replace_termcodes(keys .. '<Cmd>let g:is_typed = v:true<CR>', true, true, true),
        'nt', false)
    wait_for('the keys ' .. keys, function()
        return vim.g.is_typed
    end)
end

-- To where the buffer first has this text, or to the | in it.
function editor.go(text)
    api.nvim_win_set_cursor(0, { 1, 0 })
    assert(fn.search('\\C\\V' .. text:gsub('|', '\\zs'), 'cW') > 0, text .. ' is not in the buffer')
end

-- ---- What is shown

-- "file:line:word", with the word that starts at this byte.
local function place(path, line, column)
    local text = fn.bufloaded(path) == 1 and fn.getbufline(path, line)[1] or fn.readfile(path)[line]
    return ('%s:%d:%s'):format(fn.fnamemodify(path, ':.'), line, text:match('^[%w_"./]*', column))
end

local function diagnostics(name)
    local all = vim.diagnostic.get(name and fn.bufnr(name) or fn.bufnr())
    table.sort(all, function(a, b)
        return a.lnum < b.lnum or (a.lnum == b.lnum and a.col < b.col)
    end)
    return all
end

-- "line:code:underlined text" of each error and warning, without asking the server for anything.
function editor.underlined(name)
    local list = {}
    for _, each in ipairs(diagnostics(name)) do
        if each.severity <= vim.diagnostic.severity.WARN then
            local lines = api.nvim_buf_get_text(each.bufnr, each.lnum, each.col, each.end_lnum, each.end_col, {})
            table.insert(list, ('%d:%s:%s'):format(each.lnum + 1, each.code, table.concat(lines, '\n')))
        end
    end
    return list
end

-- The same, once the server has seen all changes.
function editor.errors(name)
    settle()
    return editor.underlined(name)
end

function editor.diagnostic(number)
    settle()
    return assert(diagnostics()[number], 'there is no such diagnostic')
end

function editor.related(number)
    local locations = vim.tbl_map(function(each)
        return each.location
    end, editor.diagnostic(number).user_data.lsp.relatedInformation or {})
    local places = vim.tbl_map(function(item)
        return place(item.filename, item.lnum, item.col)
    end, vim.lsp.util.locations_to_items(locations, client().offset_encoding))
    table.sort(places)
    return places
end

-- The numbers of the lines that are faded: as comments by semantic tokens, or else by hints.
function editor.faded_lines()
    local lines = {}
    for line = 0, fn.line('$') - 1 do
        local is_faded = false
        if vim.lsp.semantic_tokens then
            local token = (vim.lsp.semantic_tokens.get_at_pos(0, line, 0) or {})[1]
            is_faded = token and token.type == 'comment' and token.end_col == #fn.getline(line + 1)
        else
            for _, hint in ipairs(diagnostics()) do
                is_faded = is_faded or (hint.code == 'inactive' and hint.severity == vim.diagnostic.severity.HINT
                    and hint.lnum <= line
                    and (line < hint.end_lnum or (line == hint.end_lnum and hint.end_col > 0)))
            end
        end
        if is_faded then
            table.insert(lines, line + 1)
        end
    end
    return lines
end

function editor.messages()
    settle()
    return table.concat(messages, '\n')
end

-- Closes the floating window, and gives its text and the part that is marked as the parameter.
local function take_float()
    local window = wait_for('a floating window', function()
        return vim.tbl_filter(function(each)
            return api.nvim_win_get_config(each).relative ~= ''
        end, api.nvim_list_wins())[1]
    end)
    local buffer, marked = api.nvim_win_get_buf(window), nil
    for _, space in pairs(api.nvim_get_namespaces()) do
        for _, mark in ipairs(api.nvim_buf_get_extmarks(buffer, space, 0, -1, { details = true })) do
            if mark[4].hl_group == 'LspSignatureActiveParameter' then
                marked = api.nvim_buf_get_text(buffer, mark[2], mark[3], mark[4].end_row, mark[4].end_col, {})[1]
            end
        end
    end
    local text = table.concat(api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
    api.nvim_win_close(window, true)
    return text, marked
end

-- ---- Commands

function editor.hover(text)
    editor.go(text)
    vim.lsp.buf.hover()
    return (take_float())
end

-- In Insert mode.
function editor.signature()
    -- An old Neovim marks the parameter in no namespace, where it could not be read back.
    local add_highlight = api.nvim_buf_add_highlight
    api.nvim_buf_add_highlight = function(buffer, _, ...)
        return add_highlight(buffer, api.nvim_create_namespace('test'), ...)
    end
    vim.lsp.buf.signature_help()
    return take_float()
end

-- In Insert mode. The menu stays open.
function editor.menu()
    editor.type('<C-x><C-o>')
    wait_for('the menu', function()
        return fn.pumvisible() == 1
    end)
    return vim.tbl_map(function(item)
        return item.word
    end, fn.complete_info({ 'items' }).items)
end

-- Takes the quick fix with this title, on the cursor's line.
function editor.fix(title)
    local titles
    vim.ui.select = function(items, options, choose)
        titles = vim.tbl_map(options.format_item, items)
        for i, each in ipairs(titles) do
            if has(each, title) then
                return choose(items[i], i)
            end
        end
    end
    vim.lsp.buf.code_action()
    editor.holds(table.concat(wait_for('a choice of fixes', function()
        return titles
    end), '\n'), title)
end

-- Gives the place at which the cursor lands.
function editor.jump(command, text)
    editor.go(text)
    local buffer, start = fn.bufnr(), fn.getcurpos()
    vim.lsp.buf[command]()
    wait_for('a jump from ' .. text, function()
        return fn.bufnr() ~= buffer or not vim.deep_equal(fn.getcurpos(), start)
    end)
    settle()
    return place(api.nvim_buf_get_name(0), fn.line('.'), fn.col('.'))
end

-- Gives the places in the quickfix or location list that the command fills.
function editor.list(command, ...)
    local window = api.nvim_get_current_win()
    fn.setqflist({}, 'f')
    fn.setloclist(window, {}, 'f')
    vim.lsp.buf[command](...)
    local items = wait_for('the list of ' .. command, function()
        local found = vim.list_extend(fn.getqflist(), fn.getloclist(window))
        return #found > 0 and found
    end)
    api.nvim_set_current_win(window)
    vim.cmd('cclose | lclose')
    local places, texts = {}, {}
    for i, item in ipairs(items) do
        places[i], texts[i] = place(api.nvim_buf_get_name(item.bufnr), item.lnum, item.col), item.text
    end
    table.sort(places)
    return places, table.concat(texts, '\n')
end

function editor.rename(text, name)
    editor.go(text)
    vim.lsp.buf.rename(name)
    -- Neovim asks whether it can before it asks for the edit.
    settle()
    settle()
end

-- ---- Running

-- The manual has the lines for a new Neovim, and then those for an old one.
local function set_up_by_the_manual()
    local blocks = {}
    for block in editor.read(vim.env.TESTS .. '/../../docs/language-server.md'):gmatch('```lua\n(.-)```') do
        table.insert(blocks, block)
    end
    editor.same(#blocks, 2)
    assert(loadstring(blocks[is_modern and 1 or 2], 'language-server.md'))()
end

local function keep_messages()
    vim.notify = function(text)
        table.insert(messages, text)
    end
    vim.lsp.handlers['window/showMessage'] = function(_, params)
        table.insert(messages, params.message)
    end
end

function editor.run(name)
    -- With Debian 12's LuaJIT, vim.validate() refuses sound arguments once a wait has made it hot.
    if jit then
        jit.off()
        jit.flush()
    end
    local test = coroutine.create(function()
        vim.o.completeopt = 'menuone,noselect'
        vim.o.showmode = false
        -- An answer can come before the event for the last move, which would close its window.
        vim.o.eventignore = 'CursorMoved,CursorMovedI'
        keep_messages()
        set_up_by_the_manual()
        assert(loadfile(vim.env.TESTS .. '/neovim_test.lua'))(editor)[name]()
        editor.type('<Esc>')
        settle()
        editor.write(vim.env.HOME .. '/passed', '')
    end)
    local function step()
        local is_sound, fault = coroutine.resume(test)
        if not is_sound then
            io.stderr:write('\n', debug.traceback(test, fault), '\n', table.concat(messages, '\n'), '\n')
            vim.cmd('cquit')
        elseif coroutine.status(test) == 'dead' then
            vim.cmd('qall!')
        else
            vim.defer_fn(step, 1)
        end
    end
    vim.schedule(step)
end

return editor
