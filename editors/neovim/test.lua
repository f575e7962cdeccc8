-- Drives the server from Neovim, set up by the lines that the docs give.
-- usage: nvim --clean -n --headless -l editors/neovim/test.lua
-- STRLINT names the binary, if it is not the release build.

local here = vim.fs.dirname(vim.fs.abspath(arg[0]))
local root = vim.fs.normalize(here .. "/../..")
local binary = vim.fs.abspath(vim.env.STRLINT or root .. "/target/release/strlint")
local scratch = vim.fn.tempname()
local folder = scratch .. "/내 유즈맵"
local MAP, TEXT = "달빛 등대.scx", "달빛 등대.txt"
local passed = 0

---@param name string
---@param body fun()
local function test(name, body)
  body()
  passed = passed + 1
  io.stdout:write("ok: ", name, "\n")
end

---@param expected any
---@param observe fun(): any
local function eventually(expected, observe)
  local seen
  local matched = vim.wait(60000, function()
    seen = observe()
    return vim.deep_equal(seen, expected)
  end, 20)
  assert(matched, ("expected %s, but saw %s"):format(vim.inspect(expected), vim.inspect(seen)))
end

---@param text string
---@param part string
---@return boolean
local function holds(text, part)
  return text:find(part, 1, true) ~= nil
end

---@param file string
---@return string
local function read(file)
  return table.concat(vim.fn.readfile(file), "\n")
end

---@param ... string
local function strlint(...)
  local result = vim.system({ binary, ... }, { cwd = folder }):wait()
  assert(result.code == 0, result.stderr)
end

---@param name string
local function open(name)
  vim.cmd.edit(vim.fn.fnameescape(folder .. "/" .. name))
  eventually(1, function()
    return #vim.lsp.get_clients({ bufnr = 0, name = "strlint" })
  end)
end

---@return integer row From 0.
local function title_row()
  local row = vim.fn.match(vim.api.nvim_buf_get_lines(0, 0, -1, true), "^1\t")
  assert(row >= 0, "the text has no title")
  return row
end

---@param text string
local function set_title(text)
  vim.api.nvim_buf_set_lines(0, title_row(), title_row() + 1, true, { "1\t" .. text })
end

---@param name string
---@param code string
---@return vim.Diagnostic[]
local function problems(name, code)
  return vim.tbl_filter(function(problem)
    return problem.code == code
  end, vim.diagnostic.get(vim.fn.bufadd(folder .. "/" .. name)))
end

---@param count integer
---@param name string
---@param code string
---@return vim.Diagnostic first
local function await_problems(count, name, code)
  eventually(count, function()
    return #problems(name, code)
  end)
  return problems(name, code)[1]
end

---@param method vim.lsp.protocol.Method.ClientToServer.Request
---@return string
local function answer_at_cursor(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  return vim.inspect(vim.lsp.buf_request_sync(0, method, params, 60000))
end

vim.fn.mkdir(folder, "p")
vim.fn.writefile({ 'lang = "en"' }, folder .. "/strlint.toml")
vim.fn.writefile({ "1\t<00>" }, folder .. "/notes.txt")
assert(vim.uv.fs_copyfile(root .. "/docs/sample.scx", folder .. "/" .. MAP))
assert(vim.uv.fs_symlink(binary, scratch .. "/strlint"))
vim.fn.setenv("PATH", scratch .. ":" .. vim.env.PATH)
strlint("export", MAP, "-o", TEXT)
dofile(here .. "/strlint.lua")

test("the docs give the lines that are tested", function()
  for _, page in ipairs({ "editors.md", "editors.ko.md" }) do
    assert(holds(read(root .. "/docs/" .. page), read(here .. "/strlint.lua")), page)
  end
end)

test("a map has its findings, and another text file has none", function()
  open("notes.txt")
  await_problems(1, MAP, "utf8-overflow")
  assert(not holds(answer_at_cursor("textDocument/hover"), "contents"))
  assert(#vim.diagnostic.get(0) == 0)
end)

test("a line shows its cost, and the top the budget", function()
  open(TEXT)
  set_title("가나다라마바사아자차")
  eventually("21", function()
    for _, item in ipairs(vim.lsp.inlay_hint.get({ bufnr = 0 })) do
      if item.inlay_hint.position.line == title_row() then
        return vim.inspect(item.inlay_hint.label):match("%d+")
      end
    end
  end)
  eventually(true, function()
    return holds(vim.inspect(vim.lsp.codelens.get({ bufnr = 0 })), "/ 65,535")
  end)
end)

test("hover names a string's use", function()
  vim.api.nvim_win_set_cursor(0, { title_row() + 1, 5 })
  assert(holds(answer_at_cursor("textDocument/hover"), "map title"))
end)

test("an unsaved edit goes past the limit, and comes back", function()
  set_title(("등대"):rep(4000))
  local problem = await_problems(1, TEXT, "str-overflow")
  assert(problem.severity == vim.diagnostic.severity.ERROR and problem.source == "strlint")
  assert(vim.fn.getline(problem.lnum + 1):match("^%d+\t"))
  set_title("등대")
  await_problems(0, TEXT, "str-overflow")
end)

test("a bad code is marked exactly, behind Hangul and an emoji", function()
  set_title("달빛 🌙 <00> 등대")
  local it = await_problems(1, TEXT, "bad-edits")
  local marked = vim.api.nvim_buf_get_text(0, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]
  assert(marked == "<00>", marked)
end)

test("a quick fix composes Hangul", function()
  set_title("🌙 \u{1103}\u{1161}\u{11AF}빛")
  local problem = await_problems(1, TEXT, "decomposed-hangul")
  vim.api.nvim_win_set_cursor(0, { problem.lnum + 1, problem.col })
  vim.lsp.buf.code_action({ apply = true })
  eventually("1\t🌙 달빛", function()
    return vim.fn.getline(title_row() + 1)
  end)
end)

test("a save in the map editor that rewords an edited string is a conflict", function()
  vim.fn.writefile({ "1\t새 제목" }, scratch .. "/edits.txt")
  strlint("import", MAP, scratch .. "/edits.txt", "--by-id", "-o", scratch .. "/saved.scx")
  assert(vim.uv.fs_copyfile(scratch .. "/saved.scx", folder .. "/" .. MAP))
  await_problems(1, TEXT, "conflict")
end)

test("strlint.toml has its errors at their lines", function()
  open("strlint.toml")
  vim.fn.append(1, 'target = "nowhere"')
  eventually({ 1 }, function()
    return vim.tbl_map(function(problem)
      return problem.lnum
    end, vim.diagnostic.get(0))
  end)
end)

io.stdout:write(passed, " passed, 0 failed\n")
