// The code editor: one state for each file, with scrim's error on its line.
/** @import { Fault } from '../studio/types' */
import { closeBrackets } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import {
  bracketMatching, indentOnInput, StreamLanguage, syntaxHighlighting,
} from '@codemirror/language';
import { shader } from '@codemirror/legacy-modes/mode/clike';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';

/**
 * @param {HTMLElement} parent
 * @param {object} handlers
 * @param {(name: string, text: string) => void} handlers.onEdit
 * @param {(text: string) => boolean} handlers.onReplace takes a paste over a whole file, or not
 */
export function createEditor(parent, { onEdit, onReplace }) {
  /** @type {Map<string, EditorState>} */
  const states = new Map();
  const view = new EditorView({ parent });
  let shown = '';

  const extensions = [
    lineNumbers(),
    lintGutter(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    highlightActiveLine(),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    StreamLanguage.define(shader),
    syntaxHighlighting(classHighlighter),
    EditorView.contentAttributes.of({ 'aria-label': 'Shader source', 'tabindex': '0' }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onEdit(shown, state.doc.toString());
    }),
    EditorView.domEventHandlers({
      paste(event, { state: { doc, selection } }) {
        const isWhole = selection.main.to - selection.main.from === doc.length;
        return isWhole && onReplace(event.clipboardData?.getData('text/plain') ?? '');
      },
    }),
  ];

  return {
    /** @param {Record<string, string>} texts by the files' names */
    open(texts) {
      states.clear();
      shown = '';
      for (const [name, doc] of Object.entries(texts)) {
        states.set(name, EditorState.create({ doc, extensions }));
      }
    },

    /** @param {string} name */
    show(name) {
      if (shown) states.set(shown, view.state);
      shown = name;
      view.setState(/** @type {EditorState} */ (states.get(name)));
    },

    /** @param {Fault} [fault] */
    mark(fault) {
      const { doc } = view.state;
      const isHere = fault?.file === shown && fault.line > 0 && fault.line <= doc.lines;
      const line = isHere ? doc.line(fault.line) : undefined;
      view.dispatch(setDiagnostics(view.state, line && fault
        ? [{ from: line.from + line.text.search(/\S|$/), to: line.to, severity: 'error', message: fault.text }]
        : []));
    },
  };
}
