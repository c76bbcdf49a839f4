"""In the sandbox, each runtime recurses far deeper than it would by default."""

import pytest
from authoring import need_language, said_by, write

PROGRAMS = {
    "java": (
        "Bot.java",
        """
        public class Bot {
            static int dive(int depth) { return depth == 0 ? 0 : dive(depth - 1) + 1; }
            public static void main(String[] words) {
                try { dive(-1); } catch (StackOverflowError error) {
                    System.out.println(dive(500000));
                }
            }
        }
        """,
    ),
    "javascript": (
        "bot.js",
        """
        const dive = (depth) => depth && dive(depth - 1) + 1;
        try { dive(-1); } catch { console.log(String(dive(500000))); }
        """,
    ),
    "rust": (
        "bot.rs",
        """
        fn dive(depth: u32) -> u32 {
            let pad = [1u8; 64];
            let below = if depth == 0 { return 0 } else { dive(depth - 1) };
            below + unsafe { std::ptr::read_volatile(&pad) }[0] as u32
        }
        fn main() { println!("{}", std::thread::spawn(|| dive(500000)).join().unwrap()); }
        """,
    ),
}


@pytest.mark.parametrize("language", PROGRAMS)
def test_half_a_million_calls_deep(language):
    need_language(language)
    assert said_by(write(*PROGRAMS[language]), sandbox=True) == "500000"
