package dev.laneway.plugins.llm.model;

/** Follows Markdown one character at a time, to tell whether the next one is code: in a span, a fence or an indent. */
final class CodeTracker {
    private static final int FENCE_LENGTH = 3;
    private static final int CODE_INDENT = 4;

    /** The backticks or tildes that opened the code, if any is open. */
    private int openLength;

    private char openMark;
    private boolean isFence;

    /** The backticks or tildes that are being read. */
    private int runLength;

    private char runMark;
    private boolean runBeginsLine;

    private boolean atLineStart = true;
    private int indent;
    private boolean lineIsIndented;
    private boolean blankSoFar = true;

    void add(char next) {
        endRunBefore(next);
        if (next == '\n') {
            // A span ends with its paragraph, so a stray backtick does not make code of all that follows.
            openLength = atLineStart && !isFence ? 0 : openLength;
            atLineStart = true;
            lineIsIndented = false;
            indent = 0;
        } else if (atLineStart && Character.isWhitespace(next)) {
            indent += next == '\t' ? CODE_INDENT : 1;
            lineIsIndented = indent >= CODE_INDENT && !blankSoFar;
        } else {
            if ((next == '`' || next == '~') && runLength++ == 0) {
                runMark = next;
                runBeginsLine = atLineStart;
            }
            atLineStart = false;
            blankSoFar = false;
        }
    }

    boolean isCodeAt(char next) {
        endRunBefore(next);
        return openLength > 0 || lineIsIndented;
    }

    boolean isAtLineStart() {
        return atLineStart;
    }

    boolean isBlankSoFar() {
        return blankSoFar;
    }

    private void endRunBefore(char next) {
        if (runLength == 0 || next == runMark) {
            return;
        }
        if (openLength == 0) {
            isFence = runLength >= FENCE_LENGTH && runBeginsLine;
            openMark = runMark;
            openLength = isFence || runMark == '`' ? runLength : 0;
        } else if (runMark == openMark && (isFence ? runLength >= openLength : runLength == openLength)) {
            openLength = 0;
        }
        runLength = 0;
    }
}
