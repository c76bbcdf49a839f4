// {introduction}

#include <iostream>
#include <iterator>
#include <map>
#include <random>
#include <sstream>
#include <string>
#include <vector>

using Words = std::vector<std::string>;

struct Event {
    int seat;
    std::string kind;
    Words words;
};

// All that this seat knows. Each game gets a new one, so keep anything you remember here.
struct Game {
    int seat = 0, players = 0;
    std::map<std::string, std::string> options;
    std::mt19937 dice;
    std::vector<Event> events; // since the game began
    std::map<std::string, Words> view;
    std::map<std::string, std::vector<Words>> lines; // for keys that repeat
    Words legal;
    long move_ms = 0, bank_ms = 0;
};

// The number from `--set NAME:KEY=VALUE` or `referee tune`, or else the usual one.
double param(const Game &game, const std::string &key, double usual) {
    auto found = game.options.find("param." + key);
    return found == game.options.end() ? usual : std::stod(found->second);
}

// Explains the next move, in the log and in replays.
void note(const std::string &text) { std::cout << "note " << text << '\n'; }

// Returns one of game.legal. To debug, write to std::cerr.
std::string choose(Game &game) {
    if (param(game, "first", 0) > 0) return game.legal[0]; // try --set NAME:first=1
    note("one of " + std::to_string(game.legal.size()) + ", at random");
    return game.legal[game.dice() % game.legal.size()];
}

Game new_game(const Words &pairs) {
    Game game;
    for (const auto &pair : pairs)
        if (auto equals = pair.find('='); equals != std::string::npos)
            game.options[pair.substr(0, equals)] = pair.substr(equals + 1);
    game.seat = std::stoi(game.options["seat"]);
    game.players = std::stoi(game.options["players"]);
    game.dice.seed(std::stoul(game.options["seed"]));
    return game;
}

int main() {
    std::ios::sync_with_stdio(false);
    Game game;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream stream(line);
        std::string key;
        stream >> key;
        Words words(std::istream_iterator<std::string>(stream), {});
        if (key == "start") {
            game = new_game(words);
            std::cout << "ready reuse" << std::endl;
        } else if (key == "event") {
            Words rest(words.begin() + 2, words.end());
            game.events.push_back({std::stoi(words[0]), words[1], rest});
        } else if (key == "legal") {
            game.legal = words;
        } else if (key == "go") {
            game.move_ms = std::stol(words[0]);
            game.bank_ms = std::stol(words[1]);
            std::string move = choose(game);
            std::cout << "move " << move << std::endl;
            game.view.clear();
            game.lines.clear();
        } else {
            game.view[key] = words;
            game.lines[key].push_back(words);
        }
    }
}
