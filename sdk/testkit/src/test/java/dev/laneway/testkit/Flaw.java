package dev.laneway.testkit;

/** The ways to break a {@link RichChannel}, each with the rule that must catch it and words of that failure. */
enum Flaw {
    CONFIRMS_AT_ONCE(Rule.INBOX_1, "before put() had returned"),
    CONFIRMS_A_FAILED_PUT(Rule.INBOX_1, "although put() had failed"),
    FETCHES_BEFORE_CONFIRMING(Rule.INBOX_1, "a file was fetched"),
    BYPASSES_THE_INBOX(Rule.INBOX_1, "nothing was put", true),
    PARSES_UNDER_ITS_OWN_IDS(Rule.INBOX_2, "one instance made"),
    PUTS_EACH_IN_ITS_OWN_LINE(Rule.INBOX_3, "were put under"),
    PUTS_OUT_OF_ORDER(Rule.INBOX_3, "the inbox got"),
    TAKES_A_MISSING_PROOF(Rule.HOOK_1, "with no proof"),
    TAKES_ANY_PROOF(Rule.HOOK_1, "with a forged proof"),
    CHECKS_A_TIDIED_BODY(Rule.HOOK_1, "a space added"),
    STORES_BEFORE_CHECKING(Rule.HOOK_1, "a refused request reached"),
    HIDES_A_FAILED_PUT(Rule.HOOK_2, "while the store could not write"),
    PARSES_UNDER_RANDOM_IDS(Rule.HOOK_3, "the user wrote"),
    THROWS_ON_A_BAD_BODY(Rule.HOOK_4, "NoSuchElementException"),
    SENDS_FILES_AS_TEXT(Rule.FILE_1, "did not get the bytes", true),
    OVERSTATES_ITS_FILE_LIMIT(Rule.FILE_1, "largest.zip"),
    IGNORES_A_REFUSED_FILE(Rule.FILE_2, "platformRefusesSends()", true),
    SORTS_BUTTONS(Rule.BUTTON_1, "the user saw", true),
    GIVES_PRESSES_ONE_ID(Rule.BUTTON_2, "Duplicate", true),
    TAKES_THE_BOT_FOR_THE_PRESSER(Rule.BUTTON_2, "a press came from"),
    EDITS_THE_LATEST(Rule.EDIT_1, "the first of two"),
    REFUSES_AN_EMPTY_EDIT(Rule.EDIT_2, "Refused"),
    IGNORES_A_REFUSED_EDIT(Rule.EDIT_3, "platformRefusesSends()", true),
    HAS_A_NEGATIVE_EDIT_INTERVAL(Rule.EDIT_4, "editInterval() is"),
    TYPES_WITH_A_MESSAGE(Rule.TYPING_1, "after typing() the user saw"),
    NEVER_TYPES(Rule.TYPING_1, "no indicator", true),
    HAS_NO_TYPING_INTERVAL(Rule.TYPING_2, "typingInterval() is"),
    ADDS_UP_MARKS(Rule.RECEIPT_1, "after STEERED", true),
    REMOVES_ONLY_ITS_OWN_MARKS(Rule.RECEIPT_2, "after NONE", true),
    TAKES_THE_GROUP_FOR_THE_SENDER(Rule.GROUP_1, "and in the group"),
    IS_ALWAYS_ADDRESSED(Rule.GROUP_2, "without a mention"),
    KEEPS_THE_MENTION(Rule.GROUP_2, "is not accepted", true),
    ANSWERS_IN_PRIVATE(Rule.GROUP_3, "the group did not see", true),
    OPENS_A_FILE_ONCE(Rule.ATTACH_1, "the second time"),
    FETCHES_WHILE_PARSING(Rule.ATTACH_2, "never opened"),
    DROPS_UNREADABLE_FILES(Rule.ATTACH_3, "says nothing of its file"),
    DROPS_THE_QUOTE(Rule.QUOTE_1, "had the quote"),
    HIDES_FORWARDING(Rule.FORWARD_1, "looked like the user's own"),
    GIVES_AN_EDIT_A_NEW_ID(Rule.EDITED_1, "the edit of"),
    LETS_EDITS_PASS(Rule.EDITED_1, "it passed its message"),
    GIVES_A_DELETION_A_NEW_ID(Rule.DELETED_1, "came instead of"),
    REPORTS_THE_LATEST_SEND(Rule.FAILED_1, "was reported as"),
    COUNTS_BEFORE_ESCAPING(Rule.LENGTH_1, "gave Refused"),
    THROWS_ON_CUT_MARKUP(Rule.LENGTH_2, "unclosed");

    final Rule rule;
    final String detail;

    /** Whether the fault is that something never happens, so that the suite must wait until its patience ends. */
    final boolean isSilent;

    Flaw(Rule rule, String detail) {
        this(rule, detail, false);
    }

    Flaw(Rule rule, String detail, boolean isSilent) {
        this.rule = rule;
        this.detail = detail;
        this.isSilent = isSilent;
    }
}
