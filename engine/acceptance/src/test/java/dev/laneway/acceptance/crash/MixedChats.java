package dev.laneway.acceptance.crash;

import dev.laneway.acceptance.rig.Program;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Two platforms, which share the chats by their numbers. */
record MixedChats(Chats even, Chats odd) implements Chats {
    @Override
    public void addTo(Program program) {
        even.addTo(program);
        odd.addTo(program);
    }

    @Override
    public void send(int chat, String text) {
        of(chat).send(chat, text);
    }

    @Override
    public boolean isAllConfirmed() {
        return even.isAllConfirmed() && odd.isAllConfirmed();
    }

    @Override
    public List<String> texts(int chat) {
        return of(chat).texts(chat);
    }

    @Override
    public List<String> refusals() {
        return Stream.concat(even.refusals().stream(), odd.refusals().stream()).toList();
    }

    @Override
    public void close() throws IOException {
        even.close();
        odd.close();
    }

    private Chats of(int chat) {
        return chat % 2 == 0 ? even : odd;
    }
}
