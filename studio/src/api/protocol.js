// The studio's API, as types. The other side is crates/ninefold/src/studio; docs/api.md is the overview.
//
// A request is `{op, …fields}`. Its reply is lines of JSON: any events, then `{result}` or `{error}`.

/**
 * Each operation's fields, result and events.
 * @typedef {object} Operations
 * @property {Operation<{}, About>} about
 * @property {Operation<{}, Gallery>} gallery
 * @property {Operation<{text: string} | {base64: string}, Opened>} open Any format or link; `base64` is a file's bytes.
 * @property {Operation<Puzzle & {picture_only?: boolean}, Inspection>} inspect Never fails on a miswritten source.
 * @property {Operation<Puzzle & {answer: Answer}, Checked>} check No search, so it suits every keystroke. A clue
 *   that the stored solution breaks makes no complaint.
 * @property {Operation<Puzzle & {answer: Answer}, Finish>} finish
 * @property {Operation<Puzzle, {solution: Solution | null}>} solution The stored one, or else the only one.
 * @property {Operation<Puzzle & {answers: Answer[]}, Track>} track `answers` is the history, oldest first.
 * @property {Operation<Puzzle & Guided, Explanation>} hint The steps that fill in one more thing.
 * @property {Operation<Puzzle & Guided, Explanation>} explain
 * @property {Operation<Puzzle & {answer?: Answer, codes?: string[]}, {aids: Aid[]}>} aids `codes` unlock aids.
 * @property {Operation<Puzzle & {on?: string[]}, {complete: boolean}, AnalysisEvent>} analyse
 * @property {Operation<Puzzle & {on?: string[]}, Audit>} audit
 * @property {Operation<Puzzle & Recipe, Generated, {event: "stage", text: string}>} generate `source` is a template.
 * @property {Operation<Partial<Puzzle>, Vocabulary>} rules Works on half-typed source.
 * @property {Operation<Puzzle & {change: Edit}, Edited>} edit
 * @property {Operation<Puzzle, {source: string}>} upgrade A source that version 0.1.0 stored, with the meaning that it had.
 * @property {Operation<Puzzle, {source: string}>} publish The source for other people: it needs no file, and has none of
 *   the setter's comments.
 * @property {Operation<Puzzle & {format: ExportFormat, solution?: boolean}, Exported>} export
 */

/**
 * @template Fields, Result
 * @template [Event=never]
 * @typedef {{fields: Fields, result: Result, event: Event}} Operation
 */

/** @typedef {keyof Operations} Op */

/**
 * @template {Op} O
 * @typedef {Operations[O]["event"] | {result: Operations[O]["result"]} | {error: Failure}} Line
 */

/**
 * @typedef {object} Failure
 * @property {"bad_input" | "stopped" | "busy" | "conflict" | "storage" | "internal"} kind
 * @property {string} message A sentence for the user.
 * @property {Diagnostic[]} diagnostics Those about `source`, if any.
 */

// ---- Common values

/** @typedef {string} Cell "r1c9", or "NAME[3]" for an extra cell. */

/**
 * @typedef {object} Puzzle
 * @property {string} source The `.nine` text. All offsets count its UTF-16 units, as JavaScript does.
 * @property {string} [file] The id of the opened file that it stands for. Without one it cannot `import`.
 */

/**
 * A full or partial answer. Leave a layer out to leave it open.
 * @typedef {object} Answer
 * @property {(number | null)[]} digits Row-major.
 * @property {Record<string, LayerValue>} [layers]
 */

/** @typedef {WholeLayer | PartialShading | PartialPath | PartialRegions} LayerValue */

/**
 * Cells: all of a shading, or a path or loop in order (a loop's first cell is not repeated). Numbers: regions' labels,
 * `numbers` or extra cells, row-major. One number: a `number` layer.
 * @typedef {Cell[] | (number | null)[] | number} WholeLayer
 */

/** @typedef {{shaded?: Cell[], unshaded?: Cell[]}} PartialShading */
/** @typedef {{on?: Cell[], off?: Cell[], steps?: Cell[][]}} PartialPath Each of `steps` is a run of neighbours. */
/** @typedef {{joined?: Cell[][], parted?: Cell[][]}} PartialRegions Each is a run of neighbours. */

/**
 * @typedef {object} Diagnostic
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string | null} hint
 * @property {number} from A fault inside an import or the library is placed at what led to it, or else at 0.
 * @property {number} to
 * @property {Fix[]} fixes Ways to mend it, of which the setter picks one.
 */

/** @typedef {{label: string, changes: Edited["changes"]}} Fix */

/**
 * A broken requirement, in its rule's own words.
 * @typedef {object} Breach
 * @property {string} rule
 * @property {Cell[]} cells
 * @property {string} message
 * @property {number | null} line
 * @property {number | null} clue An index into the inspection's `clues`.
 */

/**
 * A clue, or one part of it such as a row or a single given.
 * @typedef {object} Citation
 * @property {string} label
 * @property {Cell[]} cells Empty if it is about the whole grid.
 * @property {string} rule
 * @property {number | null} line
 * @property {number | null} clue An index into the inspection's `clues`.
 * @property {string | null} forbids What it rules out.
 */

/**
 * An argument. A string is a cell or a direction ("up_left"), null is `none`, `entries` is a map, and `code` is any
 * other expression, as written.
 * @typedef {number | boolean | string | null | {text: string} | {code: string} | ValueList | ValueMap} Value
 */
/** @typedef {Value[]} ValueList */
/** @typedef {{entries: [Value, Value][]}} ValueMap */

// ---- about, gallery, open

/** @typedef {"nine" | "svg" | "png" | "pdf" | "sudokupad" | "fpuzzles" | "iss"} ExportFormat */

/**
 * @typedef {object} About
 * @property {string} version
 * @property {ExportFormat[]} exports Those that this build has.
 * @property {boolean} files Whether files can be opened and saved.
 */

/**
 * @typedef {object} Gallery
 * @property {{title: string, blurb: string, puzzles: Exhibit[]}[]} groups The flagship rule sets come first.
 * @property {Exhibit[]} templates For `generate`.
 * @property {string} digit_rule The rule whose map takes typed digits.
 * @property {Exhibit[]} blanks What a new puzzle starts from. The first is the default.
 */

/**
 * @typedef {object} Exhibit
 * @property {string} id Stable, and safe in a URL.
 * @property {string} title
 * @property {string | null} author
 * @property {string} note A few words, such as "4×4 warm-up".
 * @property {string} source
 */

/**
 * @typedef {object} Opened
 * @property {string} source `.nine` text comes back even if it is miswritten. Of a list of grids, the first.
 * @property {string} format Its name for people, such as "SudokuPad"; "Ninefold" for `.nine` text.
 * @property {string[]} unread The rules that were not understood.
 * @property {string[]} recognised The rules that were guessed from a drawing.
 * @property {number} count How many puzzles the text held.
 */

// ---- inspect

/**
 * @typedef {object} Inspection
 * @property {Diagnostic[]} diagnostics
 * @property {boolean} template The source has `?`s. `puzzle` then shows its fixed clues, and only `generate` takes it.
 * @property {Description | null} puzzle Null if it cannot be drawn. It can be present beside errors, as when a beam
 *   has no detector yet, so that the grid stays editable; then, as with `picture_only`, `layers` and `aids` are empty.
 */

/**
 * @typedef {object} Description
 * @property {string} key A hash of the source that ignores comments and layout: the key for saved progress.
 * @property {string | null} title
 * @property {string | null} author
 * @property {string} rules The text for players. Line breaks part its paragraphs.
 * @property {Partial<Record<Setting, string>>} settings Those that the source has, as an edit would set them.
 * @property {number} height
 * @property {number} width
 * @property {[number, number] | null} box Its rows and columns.
 * @property {number[]} digits What a cell may hold, ascending.
 * @property {{horizontal: boolean, vertical: boolean}} wrap
 * @property {Layer[]} layers All but `digits`.
 * @property {{name: string, height: number, width: number, cells: Cell[]}[]} extras Each is a layer too.
 * @property {Record<Cell, number>} givens
 * @property {Cell[]} code The cells of the solution code, if there is one.
 * @property {{lit: Cell[], triggers: {when: Cell[], cells: Cell[]}[], outside: {row: number, column: number, when: Cell[]}[]} | null} fog
 *   With no triggers, a right digit in a cell that is not given lights its 3×3. A square beyond the grid is listed in
 *   `outside` once for each set of cells that lights it.
 * @property {boolean} inferred Some of its rules were guessed from a drawing.
 * @property {string[]} unread Rules that Ninefold does not know. No verdict, check or hint covers them.
 * @property {Scene} scene
 * @property {Clue[]} clues
 * @property {Aid[]} aids Without their values.
 * @property {boolean} stored_solution The source has a `solution` setting that checks some cell.
 */

/**
 * @typedef {{name: string} & (
 *   {kind: "shading" | "loop" | "regions" | "extra"} |
 *   {kind: "path", from: Cell[], to: Cell[]} |
 *   {kind: "numbers" | "number", values: number[]}
 * )} Layer A path's `from` and `to` are the cells where it may start and end; empty means anywhere.
 */

/**
 * A statement at the top of the source.
 * @typedef {object} Clue
 * @property {number} index
 * @property {string | null} rule Null unless it is a plain call of a rule.
 * @property {string} label Its text, on one line and shortened.
 * @property {number} from
 * @property {number} to
 * @property {Cell[]} cells Those that it names, in the order written; or else those that it draws on.
 * @property {Record<string, Value>} arguments By parameter. Those left to their defaults are absent.
 */

/**
 * A laid-out picture. Lengths are in hundredths of a cell, from the grid's top left corner.
 * @typedef {object} Scene
 * @property {[number, number, number, number]} bounds Left, top, width and height.
 * @property {Item[]} items In the order of painting.
 * @property {Record<Cell, [number, number]>} cells The top left corner of every cell, extras included.
 */

/** @typedef {(PathFigure | TextFigure) & {depth: Depth, clue: number | null, aside?: Aside}} Item */
/** @typedef {{cell: Cell, scale: number, x: number, y: number}} Aside While `cell` holds a digit, the item is scaled, then moved. */
/** @typedef {"tint" | "shading" | "under" | "grid" | "route" | "over" | "digit"} Depth */
/** @typedef {[number, number, number, number]} Colour Red, green, blue and opacity, each to 255. */

/**
 * @typedef {object} PathFigure
 * @property {"path"} kind
 * @property {string} data SVG path data, with round caps and joins.
 * @property {Colour | null} fill
 * @property {Colour | null} stroke
 * @property {number} width
 * @property {number[]} dash
 */

/**
 * @typedef {object} TextFigure
 * @property {"text"} kind
 * @property {string} text
 * @property {number} x
 * @property {number} y The height of its middle.
 * @property {number} size
 * @property {"start" | "middle" | "end"} anchor
 * @property {number} angle Clockwise, in degrees.
 * @property {Colour} fill
 * @property {Colour | null} halo
 */

// ---- check, finish, track, hint, explain, aids

/** @typedef {{broken: Breach[], complete: boolean}} Checked */

/**
 * @typedef {object} Solution
 * @property {(number | null)[]} digits Row-major. A stored solution may leave cells unchecked.
 * @property {boolean} decides It is stored, and no other answer will do: it breaks a rule, or a rule may be missing.
 */

/**
 * Where steps start from. With `solution`, the clues that rule those digits out are left out.
 * @typedef {{answer?: Answer, solution?: Solution["digits"]}} Guided
 */

/**
 * Once every digit is in, a search fills in what the player left undrawn. The stored solution is always accepted. With
 * none, and rules that are inferred or unread, the best state is "unverified".
 * @typedef {object} Finish
 * @property {"solved" | "wrong" | "incomplete" | "unverified"} state
 * @property {Breach[]} broken Can be empty when only the stored solution disagrees.
 * @property {string | null} code If the puzzle names one, once the player may finish.
 */

/**
 * @typedef {object} Track
 * @property {"on" | "off" | "unsolvable"} state Whether some solution extends the last answer, or none has even the givens.
 * @property {boolean} known False if the rules are inferred or unread, and no solution is stored.
 * @property {{since: number, cells: Cell[]}[]} mistakes The last answer's marks that do not fit its older ones, oldest
 *   first, each with the index of the answer from which on it has stood. `cells` are as in a `Change`.
 * @property {number | null} last_right The index of the last answer that some solution extends.
 */

/**
 * @typedef {object} Explanation
 * @property {Step[]} steps
 * @property {boolean} solved
 * @property {number} difficulty From 1 to 10.
 * @property {"solved" | "hint" | "ambiguous" | "contradiction" | "stopped"} ending
 * @property {boolean} [on_track] If an answer was given: some solution agrees with it.
 */

/**
 * @typedef {object} Step
 * @property {string} text
 * @property {string} technique
 * @property {number} grade
 * @property {Citation[]} clues
 * @property {Cell[]} cells Where to look.
 * @property {Change[]} changes
 * @property {Change[]} follows The bookkeeping after it.
 * @property {{depth: number, text: string, cells: Cell[]}[]} chain How a supposition fails.
 */

/**
 * `cells` is one cell, the two cells of an edge, or none for a layer that is one number. Yes is 1 and no is 0.
 * @typedef {{layer: string, cells: Cell[], value: number | null, removed: number[]}} Change
 */

/**
 * A rule's solving aid. A locked one has no values.
 * @typedef {object} Aid
 * @property {string} name
 * @property {string} about A sentence or two for the player, or "".
 * @property {boolean} locked
 * @property {string | null} hint Where to find its code.
 * @property {Record<Cell, string>} cells Values on cells.
 * @property {string | null} text One value, perhaps of several lines.
 * @property {{caption: string, rows: string[][]}[]} tables Shown apart from the grid.
 */

// ---- analyse, audit, generate

/** @typedef {VerdictEvent | DetailsEvent | CandidatesEvent} AnalysisEvent They come in this order. */
/** @typedef {"unique" | "multiple" | "none" | "unknown"} Verdict */

/**
 * @typedef {object} VerdictEvent
 * @property {"verdict"} event
 * @property {Verdict} verdict
 * @property {number[] | null} digits The first solution's.
 * @property {Record<string, WholeLayer>} layers
 * @property {string} [code]
 * @property {{digits: number[], layers: Record<string, WholeLayer>}} [second] With "multiple".
 * @property {Record<string, Cell[]>} [differences] With "multiple": where the two differ, by layer.
 * @property {boolean} [matches_stored] With a stored solution: whether it is the only one.
 * @property {string[]} unread If there are any, the verdict is not the puzzle's own.
 * @property {boolean} inferred Some of its rules were guessed from a drawing.
 * @property {number} ms
 */

/**
 * Follows "multiple" and "none".
 * @typedef {object} DetailsEvent
 * @property {"details"} event
 * @property {Record<string, Cell[]>} differences
 * @property {Record<string, boolean | null>} settled By layer; null is not determined.
 * @property {Breach[]} clash With "none": requirements that cannot all hold.
 */

/**
 * Follows "multiple". Each entry replaces any earlier one with the same layer and cells, which are as in a `Change`.
 * `possible` values are in some solution; `open` ones are neither found nor ruled out yet.
 * @typedef {{event: "candidates", list: Candidates[]}} CandidatesEvent
 */
/** @typedef {{layer: string, cells: Cell[], possible: number[], open: number[]}} Candidates */

/**
 * @typedef {object} Audit
 * @property {Verdict} verdict
 * @property {boolean} complete
 * @property {Citation[]} conflict With no solution.
 * @property {Citation[]} redundant With one: any one of these could go.
 * @property {{label: string, cells: Cell[], solutions: number | null}[]} additions With several; best first.
 */

/**
 * @typedef {object} Recipe
 * @property {number} seed
 * @property {[number, number]} [difficulty] The lowest and highest that will do, from 1 to 10.
 * @property {"half-turn" | "quarter-turn" | "left-right" | "top-bottom" | "diagonal"} [symmetry]
 * @property {number} [most_givens]
 */

/** @typedef {{source: string | null, difficulty: number | null, reason: string | null}} Generated */

// ---- rules

/**
 * @typedef {object} Vocabulary
 * @property {Rule[]} rules The source's own and its imports', then the library's that they do not hide.
 * @property {string[]} common The names of everyday rules, for a palette to show first.
 * @property {Word[]} builtins Functions and values: built in, the library's and the source's own.
 * @property {Word[]} shapes
 * @property {Word[]} keywords With settings, layers and types.
 */

/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {string} topic
 * @property {boolean} own From the source or its imports.
 * @property {string} wording
 * @property {string} signature
 * @property {string | null} example
 * @property {Parameter[]} parameters
 */

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {Type} type
 * @property {boolean} optional It may be `none`.
 * @property {string | null} default As written. A parameter with one may be left out.
 */

/** @typedef {{kind: "int" | "bool" | "cell" | "direction" | "text" | "other"} | ListType | MapType} Type */
/** @typedef {{kind: "list", item: Type}} ListType */
/** @typedef {{kind: "map", key: Type, value: Type}} MapType */
/** @typedef {{name: string, signature: string, help: string}} Word */

// ---- edit

/** @typedef {"title" | "author" | "rules" | "grid" | "digits" | "boxes" | "wrap" | "code"} Setting */

/**
 * `at` is any offset within a clue, such as its `from`.
 * - add: a new clue, after the last of its rule, or else at the end.
 * - remove: these clues.
 * - arguments: gives these parameters new values, and leaves the others. In a list or a map only the items that differ
 *   are rewritten. Those in `unset` go back to their defaults.
 * - entries: sets and clears keys of a map argument.
 * - digits: types or, with null, clears given digits. The server finds or adds the clue that holds them.
 * - setting: plain text for `title`, `author` and `rules`; the others as in a file ("6x6"). Null removes it.
 * @typedef {(
 *   {kind: "add", rule: string, arguments: Record<string, Value>} |
 *   {kind: "remove", at: number[]} |
 *   {kind: "arguments", at: number, arguments: Record<string, Value>, unset?: string[]} |
 *   {kind: "entries", at: number, parameter: string, set?: [Value, Value][], clear?: Value[]} |
 *   {kind: "digits", digits: Record<Cell, number | null>} |
 *   {kind: "setting", name: Setting, value: string | null}
 * )} Edit
 */

/**
 * An edit is refused while the source has a syntax error.
 * @typedef {object} Edited
 * @property {{from: number, to: number, insert: string}[]} changes In order, apart, and all in offsets of the old source.
 * @property {string} source After them.
 * @property {number | null} at Where the added or changed clue now starts.
 */

// ---- export

/**
 * @typedef {object} Exported
 * @property {string} [text] A link or a text format. "nine" has any imports written into it.
 * @property {string} [base64] PNG and PDF.
 * @property {string} mime
 * @property {string} name A file name to offer.
 * @property {string[]} omitted What the format cannot say.
 */

// ---- The server's routes
//
// All are relative to the page, and are a POST of `application/json`. Each answers with lines, as above. A refusal can
// have an HTTP status other than 200, and still has an `{error}` line.
//
//   api     an operation of `Operations`. Closing the connection stops it.
//   store   an operation of `StoreOperations`
//   files   an operation of `FileOperations`

/**
 * Any JSON values, kept on disk and shared by all of a user's studios. A key is 1 to 100 bytes.
 * @typedef {object} StoreOperations
 * @property {Operation<{key: string}, {value: unknown}>} get Null if there is none.
 * @property {Operation<{key: string, value: unknown, seen: Record<string, number>}, {}>} put Null removes. Fails with
 *   "conflict" if the key holds a revision that is not among those seen (see revisions.js), and with "storage" if the
 *   store or the disk is full.
 * @property {Operation<{prefix: string}, {keys: string[]}>} list Sorted.
 */

/**
 * @typedef {object} FileOperations
 * @property {Operation<{}, {files: FileInfo[], given: string | null, folder: string}>} list The FILE of the command line,
 *   whose id is `given`, then those that `save_as` made. `folder` is where `save_as` writes.
 * @property {Operation<{id: string}, FileInfo & FileContent>} read
 * @property {Operation<{id: string, source: string, stamp: string | null, force?: boolean}, Saved>} save Fails with
 *   "conflict" if the file is no longer as `stamp` says, unless `force` is set.
 * @property {Operation<{name: string, source: string}, Saved>} save_as `name` has no folder; `.nine` is added if it is
 *   missing. Fails with "conflict" if there is such a file already.
 */

/**
 * @typedef {object} FileInfo
 * @property {string} id The same for the same path in every run, so it can key a draft.
 * @property {string} name
 * @property {string} path For showing.
 */

/**
 * @typedef {object} FileContent
 * @property {string} source With line ends as `\n`; saving restores the file's own. A blank puzzle if it does not exist.
 * @property {string | null} stamp Stands for its content on disk. Null if it does not exist yet.
 * @property {boolean} writable False if it is in another format: then only `save_as` will do.
 * @property {string} format
 * @property {string[]} unread
 * @property {string[]} recognised
 */

/** @typedef {FileInfo & {stamp: string}} Saved */

export {};
