#include "paths_problems.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <locale>
#include <memory>
#include <sstream>
#include <stdexcept>

namespace bench {
namespace {

constexpr std::size_t largest_file = std::size_t{256} << 20;

std::string read_file(const std::string &path) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE *)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) throw std::runtime_error(path + ": cannot open the file: " + std::strerror(errno));
    std::string text;
    std::array<char, 65536> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        text.append(block.data(), count);
        if (text.size() > largest_file) throw std::runtime_error(path + ": the file is larger than 256 MiB");
    }
    if (std::ferror(file.get()))
        throw std::runtime_error(path + ": cannot read the file: " + std::strerror(errno));
    return text;
}

// The words of one line, and the means to complain about them.
struct Line {
    std::string place;
    std::vector<std::string> words;

    [[noreturn]] void fail(const std::string &cause) const {
        throw std::runtime_error(place + ": " + cause);
    }

    template <typename Number> Number number(std::size_t index, const std::string &what) const {
        std::istringstream stream(words[index]);
        stream.imbue(std::locale::classic());
        Number value{};
        if (!(stream >> value) || !stream.eof())
            fail("the " + what + " must be a " + (std::is_integral_v<Number> ? "whole number" : "number") +
                 ", not \"" + words[index].substr(0, 24) + "\"");
        return value;
    }

    ploy_tile tile(std::size_t index, const std::string &what, const ploy_grid *grid) const {
        const ploy_tile at = {number<int>(index, what + "'s x"), number<int>(index + 1, what + "'s y")};
        if (at.x < 0 || at.y < 0 || at.x >= ploy_grid_width(grid) || at.y >= ploy_grid_height(grid))
            fail("the " + what + " (" + words[index] + ", " + words[index + 1] + ") is outside the map");
        return at;
    }
};

// The lines that are not blank, which may end in LF, CRLF or CR.
std::vector<Line> read_lines(const std::string &path) {
    std::string text = read_file(path);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") || text.find('\0') < 2)
        throw std::runtime_error(path + ":1: this is UTF-16, UTF-32 or binary; save the file as UTF-8");
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);

    std::vector<Line> lines;
    for (std::size_t at = 0, number = 1; at < text.size(); number++) {
        const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
        std::istringstream stream(text.substr(at, end - at));
        Line line{path + ":" + std::to_string(number), {}};
        for (std::string word; stream >> word;) line.words.push_back(word);
        if (!line.words.empty()) lines.push_back(std::move(line));
        at = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    }
    return lines;
}

void check_version(const Line &line) {
    std::string word = line.words[0];
    for (char &letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (word != "version" || line.words.size() != 2 || line.number<double>(1, "version") != 1)
        line.fail("a file of problems starts with \"version 1\"");
}

PathProblem read_problem(const Line &line, const ploy_grid *grid) {
    if (line.words.size() < 9)
        line.fail(
            "expected 9 fields (bucket, map, width, height, start x and y, goal x and y, length), not " +
            std::to_string(line.words.size()));
    line.number<int>(0, "bucket");

    // Counted from the end, since the map's name may have spaces in it.
    const std::size_t first = line.words.size() - 7;
    const int width = line.number<int>(first, "width"), height = line.number<int>(first + 1, "height");
    if (width != ploy_grid_width(grid) || height != ploy_grid_height(grid))
        line.fail("the problem is for a map of " + std::to_string(width) + " by " + std::to_string(height) +
                  ", but this one is " + std::to_string(ploy_grid_width(grid)) + " by " +
                  std::to_string(ploy_grid_height(grid)));
    return {line.tile(first + 2, "start", grid), line.tile(first + 4, "goal", grid),
            line.number<double>(first + 6, "length")};
}

} // namespace

std::vector<PathProblem> read_path_problems(const std::string &path, const ploy_grid *grid) {
    const std::vector<Line> lines = read_lines(path);
    if (lines.empty()) throw std::runtime_error(path + ":1: the file is empty");
    check_version(lines[0]);
    std::vector<PathProblem> problems;
    for (std::size_t i = 1; i < lines.size(); i++) problems.push_back(read_problem(lines[i], grid));
    return problems;
}

} // namespace bench
