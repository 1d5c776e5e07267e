// What a game's page.js and editor.js may export. This file only describes them, and no page loads it.
// `make reference` turns it into the manual's page, and a test compares it with what the pages call.

// # The mat

/**
 * Is given what `Game.facts` returned, before any other export is called, and again in each new language.
 * @callback learn
 * @param {object} facts
 */

/**
 * Gives the size of the mat, which is otherwise 4 by 6. `beside` is the room to the right of the rows, in
 * columns, and `besideTitle` is its heading. `rowTitles` stand above the rows. `isTablesPage` is true on the page
 * where the game is played.
 * @callback size
 * @param {View} view
 * @param {boolean} [isTablesPage]
 * @returns {{rows: number, columns: number, beside?: number, besideTitle?: Content, rowTitles?: string[]}}
 */

/**
 * Gives what lies at one place, such as `B4`, or null if the place is out of play.
 * @callback card
 * @param {View} view
 * @param {string} place
 * @returns {Card | null}
 */

/**
 * Gives what lies to the right of one row, counting from 0. `size` must leave room for it.
 * @callback beside
 * @param {View} view
 * @param {number} row
 * @returns {Content}
 */

/**
 * Gives what stands above the whole mat.
 * @callback above
 * @param {View} view
 * @returns {Content}
 */

/**
 * Gives something to show in place of the mat, or null for the mat. Only the table's page gives `inPlay`.
 * @callback poster
 * @param {View} view
 * @param {InPlay} [inPlay]
 * @returns {Element | null}
 */

// # The words around the mat

/**
 * Gives the headline, such as "Turn 2/5". Every page that follows the game shows it.
 * @callback summary
 * @param {View} view
 * @returns {Content}
 */

/**
 * Gives one line on how the match stands, for the classroom page and the teacher's page.
 * @callback score
 * @param {View} view
 * @returns {Content}
 */

/**
 * Gives the line at the projector's foot, which phones show too. By default it is the view's `prompt`.
 * @callback caption
 * @param {View} view
 * @returns {Content}
 */

/**
 * Gives the panel at the side of the projector and of the table's page. `isBesideControls` is true on the
 * table's page if the game exports `controls`.
 * @callback panel
 * @param {View} view
 * @param {boolean} [isBesideControls]
 * @returns {Content}
 */

/**
 * Gives what shows when the match is over. The review page calls it too, with the review for a view.
 * @callback ending
 * @param {View} view
 * @returns {Content}
 */

// # Playing at the table's page

/**
 * Gives the next step, in words. By default it is the view's `prompt`.
 * @callback advice
 * @param {View} view
 * @param {Kit} kit
 * @returns {Content}
 */

/**
 * Gives the buttons beside the advice.
 * @callback actions
 * @param {View} view
 * @param {Kit} kit
 * @returns {Action[]}
 */

/**
 * Says what the table's buttons do now, as in `{die1: "roll", flag: ""}`. An empty label dims its button.
 * @callback buttonLabels
 * @param {View} view
 * @returns {Record<string, string>}
 */

/**
 * Gives the pieces that can be dragged. `lying` has the place of each that is on the mat. A piece is drawn
 * as its `look`, and an arrow key brings it onto the mat at its `home`.
 * @callback loosePieces
 * @param {View} view
 * @param {Record<string, string>} lying
 * @param {InPlay} inPlay
 * @returns {{name: string, label: string, look: Element, home: string}[]}
 */

/**
 * Names the loose piece that a click on this place brings there.
 * @callback pieceFor
 * @param {string} place
 * @returns {string | undefined}
 */

/**
 * Gives the moves that lay every loose piece as the game has it, each `[piece, place]`. A null place lifts
 * the piece. With this export, the page has a button that makes them.
 * @callback tidy
 * @param {View} view
 * @param {Record<string, string>} lying
 * @returns {[string, string | null][]}
 */

/**
 * Gives the pieces that have a button to tap them on a simulated reader. `picture` is an address.
 * @callback tappable
 * @param {View} view
 * @param {InPlay} inPlay
 * @returns {{name: string, label: string, picture?: string}[]}
 */

/**
 * Names the piece that a click on this place taps, on a simulated `tap` kit.
 * @callback tapFor
 * @param {View} view
 * @param {string} place
 * @param {InPlay} inPlay
 * @returns {string | undefined}
 */

/**
 * Gives a column of the game's own controls, beside the mat. The page then has no covers for the seats.
 * @callback controls
 * @param {View} view
 * @param {Table} table
 * @returns {Content}
 */

/**
 * Is called for a click on a place, while there are no loose pieces. Give true if you have acted on it, or
 * false to have the card read aloud.
 * @callback touch
 * @param {View} view
 * @param {string} place
 * @param {Table} table
 * @returns {boolean}
 */

/**
 * Is called when an element that has a `data-from` attribute is dragged and dropped. `from` is that
 * attribute, and `to` is a place, or null off the mat. It needs `touch`, and no loose pieces.
 * @callback drop
 * @param {View} view
 * @param {string} from
 * @param {string | null} to
 * @param {Table} table
 */

// # A seat's page

/**
 * Gives what a seat's page shows above its buttons. By default it is the view's `secret`.
 * `seat.move(move)` makes one of this seat's moves, and `seat.redraw()` calls this again.
 * @callback secret
 * @param {View} view
 * @param {{move: Function, redraw: Function}} seat
 * @returns {Content}
 */

/**
 * Gives the heading of a seat's page. By default it is the seat's label and number.
 * @callback seatHeading
 * @param {View} view
 * @returns {Content}
 */

/**
 * Gives the words that guard a seat's secret. `open` labels its cover on the table's page, and `title` heads
 * it. `warning` and `reason` tell the others to look away, and `reveal` labels the button that goes on.
 * @callback seatWords
 * @param {{name: string, label: string}} seat
 * @returns {Record<"open" | "title" | "warning" | "reason" | "reveal", string>}
 */

// # The first page and the review

/**
 * Gives the pictures on the first page: a list of addresses for each of the game's presets, in order.
 * @callback posters
 * @returns {string[][]}
 */

/**
 * Gives the line under the game's title on the first page, if it has no presets.
 * @callback blurb
 * @returns {Content}
 */

/**
 * Gives the steps that the review's slider goes through. Each has a view to draw the mat from, and a caption.
 * `review` is what `Game.review` returned, with `game`, `title`, `team` and `result`.
 * @callback replay
 * @param {object} review
 * @returns {{view: View, words: Content}[]}
 */

/**
 * Gives what the review shows beside the mat at that step, such as a chart. By default it lists the actions.
 * @callback lesson
 * @param {object} review
 * @param {number} step
 * @returns {Content}
 */

// # The teacher's pages

/**
 * Gives the game's own part of the teacher's page. `own` is what `Game.teacher_view` returned.
 *
 * - `teach(request)` sends a request to `Game.teach`.
 * - `keepPictures(files, then)` stores pictures on the table, and gives their names to `then`.
 * - `newTags.begin()` asks for a tag for `Context.enrol_new_tag`, and `newTags.stop()` gives that up.
 * @callback teacherForm
 * @param {object} own
 * @param {Function} teach
 * @param {Function} keepPictures
 * @param {{begin: Function, stop: Function}} newTags
 * @returns {Content}
 */

/**
 * Fills `main` with the editor of a material. This is the one export of `editor.js`, and not of `page.js`.
 * @callback openEditor
 * @param {Element} main
 * @param {EditorsTable} table
 * @returns {Promise<void> | void}
 */

// # What the exports take and give

/**
 * This is [the game's view](../scripts.md#views), with its words already in the page's language.
 * @typedef {Record<string, any>} View
 */

/**
 * This is anything that a page can show. A string is always text, and never markup.
 * @typedef {string | Node | null | undefined | false | Content[]} Content
 */

/**
 * This is what lies at one place.
 * @typedef {object} Card
 * @property {string} tone This becomes a CSS class: `plain`, `blank`, or one of your own from `page.css`.
 * @property {string} [label] The card says this.
 * @property {string} [note] This is read aloud after the label.
 * @property {Content} [heading] This stands in its top corner.
 * @property {Element} [picture] This small drawing stands in that corner too, and faintly behind the label.
 * @property {{url: string, description: string}} [image] This picture fills the card.
 * @property {boolean} [marked] If so, the card is highlighted.
 * @property {boolean} [chosen] If so, it is shown as the player's choice.
 * @property {Content} [pieces] These are drawn on it, wherever pieces cannot be dragged.
 * @property {{face: Content, label: string}} [badge] This small mark, such as a count, shows its `face`.
 *   A screen reader says its `label`.
 */

/**
 * This is a button beside the advice. With only a label, it lifts the first seat's cover.
 * @typedef {object} Action
 * @property {string} label The button says this.
 * @property {string[]} [buttons] A click presses these buttons of the table, in turn.
 * @property {Function} [gestures] Or a click calls this with the view and the `InPlay`, and does what it
 *   lists. Each item is `{do: "put", piece, place}`, `{do: "lift", piece}` or `{do: "tap", piece}`.
 */

/**
 * This says what the match has on the table.
 * @typedef {object} InPlay
 * @property {{name: string, label: string, colour: string}[]} pieces These are its pieces.
 * @property {boolean} takes_taps This is true if the game overrides `Controls.tapped`.
 * @property {boolean} asks_places This is true if the kit must ask where a tapped piece goes.
 */

/**
 * This describes the table's kit.
 * @typedef {object} Kit
 * @property {string} kit It is `tap`, `pucks` or `grid`.
 * @property {boolean} simulated This is true if the readers are simulated, so that a page can move pieces.
 */

/**
 * This lets a game's own controls play.
 * @typedef {object} Table
 * @property {(seat: string, move: string) => Promise<void>} move This makes a move for a seat.
 * @property {() => void} redraw This draws the page again.
 */

/**
 * This joins an editor's page to the game's `Editor`.
 * @typedef {object} EditorsTable
 * @property {string} name This is the name of the file that is being edited.
 * @property {(compose: Function, onAnswer: Function) => Promise<void>} send This calls `compose` once earlier
 *   changes are answered, and posts the `{edits, asked}` that it gives. `Editor.edit` is given each edit, and
 *   `onAnswer` is given what `Editor.describe` returns.
 * @property {(edit: object) => void} sendOnLeaving This sends one edit, even as the page closes.
 * @property {(options: object, kind: string) => Promise<void>} start This starts a match with this file and
 *   those options. `kind` is the material's.
 * @property {string} exportAddress The zip that `Editor.files` fills is at this address.
 */
