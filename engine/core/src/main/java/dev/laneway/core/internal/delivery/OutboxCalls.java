package dev.laneway.core.internal.delivery;

import dev.laneway.sdk.Route;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What any node asks of the node that sends an account's replies. */
interface OutboxCalls {
    /** A reply is stored. It is found without this call too, a little later. */
    CompletableFuture<Void> prompt();

    CompletableFuture<Boolean> carryOut(Sending.Order order, long number);

    CompletableFuture<ReplyStream.Pace> paceAt(Route route);

    /** The preview has text that has not been fetched from its node. The first such call opens it. */
    CompletableFuture<Void> previewChanged(Drafts.Id id, ShownPreview.Place place);

    CompletableFuture<Void> previewsClosed(List<Drafts.Id> ids);
}
