package dev.laneway.gateway.cli;

/**
 * One line of {@code laneway doctor}.
 *
 * @param checked false if nothing could be tried, which is no fault
 * @param detail for a fault, also how to mend it
 */
record Finding(String subject, boolean ok, boolean checked, String detail) {
    static Finding passed(String subject, String detail) {
        return new Finding(subject, true, true, detail);
    }

    static Finding failed(String subject, String detail) {
        return new Finding(subject, false, true, detail);
    }

    static Finding unchecked(String subject, String detail) {
        return new Finding(subject, true, false, detail);
    }
}
