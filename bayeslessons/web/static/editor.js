// CodeMirror, set up for a few lines of Python. Tab is left to move between controls.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// An import, a comment, an assignment or the opening of a block.
const CODE = /^\s*((import|from|def|for|while|if)\s|[#@]|[a-z_][\w.,\s[\]"']*[-+*/]*=(?!=))|:\s*(#.*)?$/i;
const isWhole = (text) => !text.includes("\n") && !CODE.test(text) && text.split(/[([{]/).length <= text.split(/[)\]}]/).length;

export function edit(parent, doc, { label, hint, enterRuns, run, changed }) {
  const view = new EditorView({
    doc,
    extensions: [
      keymap.of([
        ...["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run: () => (run(), true) })),
        { key: "Enter", run: ({ state }) => enterRuns && isWhole(state.doc.toString()) && (run(), true) },
        { key: "Escape", run: () => (view.contentDOM.blur(), true) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      history(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
      hint ? placeholder(hint) : [],
    ],
  });
  parent.replaceChildren(view.dom);
  return (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
}
