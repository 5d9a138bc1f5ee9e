package dev.laneway.core.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.laneway.core.config.Secrets;
import dev.laneway.core.internal.delivery.Blocks;
import dev.laneway.core.message.Limits;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class DraftTest {
    private final Draft draft = new Draft(new Secrets());

    @Test
    void aReplacementKeepsWhatItSharesWithTheDraft() {
        draft.append("one two");
        assertThat(draft.replace("one three")).isEqualTo(new Draft.Edit(5, "hree"));
    }

    @Test
    void fixedTextStaysAndIsFollowedByANewParagraph() {
        draft.append("before");
        draft.fix();
        draft.append("withdrawn");
        draft.replace("");
        draft.append("after");
        assertThat(draft.takeAll()).isEqualTo("before\n\nafter");
    }

    @Test
    void aReplacementRepeatsNoBlockThatWasSentAndFollowsOneThatItChanges() {
        draft.append("one\n\ntwo");
        assertThat(draft.take(5)).isEqualTo("one");
        draft.replace("one\n\nthree");
        assertThat(draft.unsent()).isEqualTo("three");
        draft.replace("four");
        assertThat(draft.whole()).isEqualTo("one\n\nfour");
    }

    @Test
    void textPastTheLimitIsRefusedAndChangesNothing() {
        draft.append("kept");
        assertThatThrownBy(() -> draft.append("x".repeat(Limits.REPLY_LENGTH))).hasMessageContaining("at most");
        assertThat(draft.whole()).isEqualTo("kept");
    }

    @Property(seed = "1")
    void editsRebuildTheTextAndNeverTouchWhatWasSent(@ForAll("moves") List<String> moves) {
        Draft edited = new Draft(new Secrets());
        String mirror = "";
        for (String move : moves) {
            int sent = mirror.length() - edited.unsent().length();
            String text = move.substring(1);
            switch (move.charAt(0)) {
                case 'f' -> edited.fix();
                case 's' -> edited.takeAll();
                case 'b' -> edited.take(Blocks.finishedLength(edited.unsent()));
                default -> {
                    Draft.Edit edit = move.startsWith("+") ? edited.append(text) : edited.replace(text);
                    assertThat(edit.keep()).isGreaterThanOrEqualTo(sent);
                    assertThat(edit.text().codePoints())
                            .noneMatch(point -> Character.getType(point) == Character.SURROGATE);
                    mirror = mirror.substring(0, edit.keep()) + edit.text();
                    // A draft that is cut back into blocks that have gone out ends with those.
                    boolean alreadySent =
                            move.startsWith("=") && edited.unsent().isEmpty() && mirror.contains(text);
                    assertThat(alreadySent || mirror.endsWith(text))
                            .as("%s shows %s", mirror, text)
                            .isTrue();
                }
            }
            assertThat(edited.whole()).isEqualTo(mirror);
        }
    }

    @Provide
    Arbitrary<List<String>> moves() {
        return Arbitraries.of("f", "s", "b", "+a", "+\n", "+\n\n", "+😀", "=", "=a", "=a\n\nb", "=😁", "=😀")
                .list()
                .ofMaxSize(20);
    }
}
