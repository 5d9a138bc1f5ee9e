package dev.laneway.sdk.check;

import java.util.List;

/**
 * A runtime or a channel that can tell whether the programs which it starts on this machine come up. Every
 * {@code laneway doctor} calls it, under the rules of an {@link OnlineCheck}. With {@code --online} it calls that check in its
 * place, so that one should cover as much.
 */
public interface StartCheck {
    /** One result for each program, and none if it starts none. It calls no model and no platform, and may block. */
    List<CheckResult> checkStart() throws InterruptedException;
}
