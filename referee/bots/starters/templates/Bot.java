// {introduction}

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

public class Bot {
    /** Writes UTF-8 whatever the locale, and flushes each line. */
    static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

    record Event(int seat, String kind, List<String> words) {}

    /** All that this seat knows. Each game gets a new one, so keep anything you remember here. */
    static class Game {
        int seat, players;
        final Map<String, String> options = new HashMap<>();
        final Random dice = new Random();
        final List<Event> events = new ArrayList<>(); // since the game began
        final Map<String, List<String>> view = new HashMap<>();
        final Map<String, List<List<String>>> lines = new HashMap<>(); // for keys that repeat
        List<String> legal = List.of();
        long moveMs, bankMs;
    }

    /** Returns one of game.legal. To debug, print to System.err. */
    static String choose(Game game) {
        if (param(game, "first", 0) > 0) return game.legal.get(0); // try --set NAME:first=1
        note("one of " + game.legal.size() + ", at random");
        return game.legal.get(game.dice.nextInt(game.legal.size()));
    }

    /** The number from `--set NAME:KEY=VALUE` or `referee tune`, or else the usual one. */
    static double param(Game game, String key, double usual) {
        String value = game.options.get("param." + key);
        return value == null ? usual : Double.parseDouble(value);
    }

    /** Explains the next move, in the log and in replays. */
    static void note(String text) {
        OUT.println("note " + text);
    }

    static Game newGame(List<String> pairs) {
        var game = new Game();
        for (String pair : pairs) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) game.options.put(parts[0], parts[1]);
        }
        game.seat = Integer.parseInt(game.options.get("seat"));
        game.players = Integer.parseInt(game.options.get("players"));
        game.dice.setSeed(Long.parseLong(game.options.get("seed")));
        return game;
    }

    public static void main(String[] arguments) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var game = new Game();
        for (String line; (line = input.readLine()) != null; ) {
            List<String> all = List.of(line.strip().split(" +"));
            List<String> words = all.subList(1, all.size());
            switch (all.get(0)) {
                case "start" -> {
                    game = newGame(words);
                    OUT.println("ready reuse");
                }
                case "event" -> {
                    int seat = Integer.parseInt(words.get(0));
                    game.events.add(new Event(seat, words.get(1), words.subList(2, words.size())));
                }
                case "legal" -> game.legal = words;
                case "go" -> {
                    game.moveMs = Long.parseLong(words.get(0));
                    game.bankMs = Long.parseLong(words.get(1));
                    OUT.println("move " + choose(game));
                    game.view.clear();
                    game.lines.clear();
                }
                default -> {
                    game.view.put(all.get(0), words);
                    game.lines.computeIfAbsent(all.get(0), key -> new ArrayList<>()).add(words);
                }
            }
        }
    }
}
