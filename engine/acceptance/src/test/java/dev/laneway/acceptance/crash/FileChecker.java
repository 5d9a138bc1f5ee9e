package dev.laneway.acceptance.crash;

import static java.util.stream.Collectors.groupingBy;

import dev.laneway.acceptance.crash.Evidence.Listed;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds a file that was lost, changed, repeated or shown to the wrong chat. Each finding begins with the name of its rule. */
final class FileChecker {
    private final FileEvidence files;
    private final List<String> findings = new ArrayList<>();

    private FileChecker(FileEvidence files) {
        this.files = files;
    }

    static List<String> check(FileEvidence files, List<Listed> history) {
        FileChecker checker = new FileChecker(files);
        checker.checkPictures(history);
        checker.checkStored();
        files.shown().forEach(checker::checkShown);
        return checker.findings;
    }

    private void checkPictures(List<Listed> history) {
        history.stream()
                .filter(message -> message.state().equals("answered"))
                .map(Listed::label)
                .filter(label -> files.picturesSent().containsKey(label) && !files.wasSeen(label))
                .forEach(label -> findings.add("lost: " + label + " was answered without its picture"));
        Map<String, Integer> chats = new HashMap<>();
        files.picturesSent().forEach((label, digest) -> chats.put(digest, Labels.chat(label)));
        files.picturesSeen()
                .forEach((chat, digests) -> digests.stream()
                        .filter(digest -> !chat.equals(chats.get(digest)))
                        .forEach(digest ->
                                findings.add("changed: nobody in chat " + chat + " sent the picture " + digest)));
    }

    private void checkStored() {
        Set<String> stored = new HashSet<>();
        for (String name : files.stored()) {
            if (!stored.add(name)) {
                findings.add("run again: " + name + " was stored twice");
            }
            if (!files.excused().contains(name)
                    && files.shown().getOrDefault(Labels.chatOfName(name), List.of()).stream()
                            .noneMatch(file -> file.name().equals(name))) {
                findings.add("lost: " + name + " was neither delivered nor set aside");
            }
        }
        files.onTheirWay().stream()
                .filter(name -> !stored.contains(name))
                .forEach(name -> findings.add("lost: the model was told that " + name + " was sent"));
    }

    private void checkShown(int chat, List<ShownFile> shown) {
        for (ShownFile file : shown) {
            if (!files.stored().contains(file.name()) || Labels.chatOfName(file.name()) != chat) {
                findings.add("changed: chat " + chat + " was never to get " + file.title());
            } else if (!file.content().equals(ByteBuffer.wrap(ParcelTool.content(file.name())))) {
                findings.add("changed: " + file.title() + " has other bytes");
            }
        }
        for (List<ShownFile> same :
                shown.stream().collect(groupingBy(ShownFile::name)).values()) {
            if (same.size() > 2 || (same.size() == 2 && !same.getLast().markedAsRepeat())) {
                findings.add(
                        "sent again: " + same.stream().map(ShownFile::title).toList());
            }
        }
    }
}
