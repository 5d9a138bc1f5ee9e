package dev.laneway.core.internal.question;

/** What a person says to a question. */
public sealed interface Response {
    Response APPROVE = new Approve();
    Response DENY = new Deny();

    record Approve() implements Response {}

    record Deny() implements Response {}

    /** The number counts from one, as the question shows it. */
    record Choose(int number) implements Response {}
}
