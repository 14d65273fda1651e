// Calls a solution in LeetCode's form. ../mod.rs describes the replies.
// All of this comes before the solution, so that its macros cannot change it.

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <ranges>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif
#include <cxxabi.h>

namespace judge {

// A failure of the answer, with the tag of its reply.
struct Refusal {
    char tag;
    std::string value;
};

inline const char* input;
inline std::string out;
// How much of `out` holds the answers of a class's finished calls.
inline std::size_t finished;

template <class T> concept List = requires(T node) { node->next; };
template <class T> concept Tree = requires(T node) { node->left; };
template <class T> concept Optional = requires(T value) { value.has_value(); };
template <class T> concept Fixed = requires { std::tuple_size<T>::value; };
template <class T> concept Sequence = requires(T items) { items.begin(); };

template <class T> T read() {
    T value{};
    if constexpr (std::is_same_v<T, char>) {
        value = static_cast<char>(read<std::uint32_t>());
    } else if constexpr (std::is_arithmetic_v<T>) {
        std::memcpy(&value, input, sizeof value);
        input += sizeof value;
    } else if constexpr (std::is_same_v<T, std::string>) {
        const auto length = read<std::uint32_t>();
        value.assign(input, length);
        input += length;
    } else if constexpr (Optional<T>) {
        if (read<bool>()) value = read<typename T::value_type>();
    } else if constexpr (List<T>) {
        T* link = &value;
        for (int number : read<std::vector<int>>()) {
            *link = new std::remove_pointer_t<T>(number);
            link = &(*link)->next;
        }
        *link = nullptr;
    } else if constexpr (Tree<T>) {
        std::deque<T*> links{&value};
        for (const auto& slot : read<std::vector<std::optional<int>>>()) {
            if (slot) {
                T node = *links.front() = new std::remove_pointer_t<T>(*slot);
                node->left = node->right = nullptr;
                links.insert(links.end(), {&node->left, &node->right});
            }
            links.pop_front();
        }
    } else if constexpr (Fixed<T> && Sequence<T>) {
        for (auto& item : value) item = read<typename T::value_type>();
    } else if constexpr (Fixed<T>) {
        std::apply([](auto&... parts) { ((parts = read<std::decay_t<decltype(parts)>>()), ...); }, value);
    } else {
        for (auto left = read<std::uint32_t>(); left > 0; --left) {
            value.push_back(read<typename T::value_type>());
        }
    }
    return value;
}

template <class T> std::vector<int> list_values(T node) {
    std::vector<int> values;
    for (std::unordered_set<T> seen; node; node = node->next) {
        if (!seen.insert(node).second) throw Refusal{'C', ""};
        values.push_back(node->val);
    }
    return values;
}

template <class T> std::vector<std::optional<int>> tree_slots(T root) {
    std::vector<std::optional<int>> slots;
    std::unordered_set<T> seen;
    std::size_t depth = 0;
    for (std::vector<T> level{root}; !level.empty();) {
        for (T node : std::exchange(level, {})) {
            slots.push_back(node ? std::optional<int>(node->val) : std::nullopt);
            if (!node) continue;
            seen.insert(node);
            level.insert(level.end(), {node->left, node->right});
        }
        // A node may be in two places, but a path longer than the count of nodes must be a cycle.
        if (!level.empty() && ++depth > seen.size()) throw Refusal{'C', ""};
    }
    while (!slots.empty() && !slots.back()) slots.pop_back();
    return slots;
}

// Writes what the solution gave as the type T that the problem wants.
template <class T, class Given> void write(const Given& given) {
    if constexpr (std::is_same_v<T, char>) {
        write<std::uint32_t>(static_cast<unsigned char>(given));
    } else if constexpr (std::is_arithmetic_v<T>) {
        const T value = given;
        const long double exact = given;
        if (std::is_integral_v<T> && value != exact) throw Refusal{'M', std::to_string(given)};
        out.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        const std::string text(given);
        write<std::uint32_t>(text.size());
        out += text;
    } else if constexpr (Optional<T>) {
        write<bool>(given.has_value());
        if (given) write<typename T::value_type>(*given);
    } else if constexpr (List<T>) {
        write<std::vector<int>>(list_values<T>(given));
    } else if constexpr (Tree<T>) {
        write<std::vector<std::optional<int>>>(tree_slots<T>(given));
    } else if constexpr (Sequence<T>) {
        if constexpr (!Fixed<T>) {
            write<std::uint32_t>(given.size());
        } else if (given.size() != std::tuple_size_v<T>) {
            throw Refusal{'M', std::to_string(given.size()) + " items"};
        }
        for (typename Given::value_type item : given) write<typename T::value_type>(item);
    } else {
        [&]<std::size_t... At>(std::index_sequence<At...>) {
            (write<std::tuple_element_t<At, T>>(std::get<At>(given)), ...);
        }(std::make_index_sequence<std::tuple_size_v<T>>{});
    }
}

// `call` makes one call of a class, given the index of its method.
template <class Call> void each_call(Call call) {
    write<std::uint32_t>(0);
    finished = out.size();
    const auto count = read<std::uint32_t>();
    for (std::uint32_t done = 1; done <= count; ++done) {
        const auto method = read<std::uint8_t>();
        write<std::uint8_t>(method);
        call(method);
        std::memcpy(out.data(), &done, sizeof done);
        finished = out.size();
    }
}

void answer();

inline char thrown(const char* what) {
    const char* name = abi::__cxa_current_exception_type()->name();
    const char* plain = abi::__cxa_demangle(name, nullptr, nullptr, nullptr);
    const std::string answers = std::exchange(out, {}).substr(0, finished);
    const std::string message = std::string(plain ? plain : name) + (*what ? ": " : "") + what;
    write<std::array<std::string, 4>>(std::array<std::string, 4>{message, "", "", ""});
    out += answers;
    return 'P';
}

inline char reply() {
    out.clear();
    finished = 0;
    try {
        answer();
        return 'A';
    } catch (const Refusal& refusal) {
        out.clear();
        if (refusal.tag == 'M') write<std::string>(refusal.value);
        return refusal.tag;
    } catch (const std::bad_alloc&) {
        // judge names this from what the runtime prints.
        throw;
    } catch (const std::exception& error) {
        return thrown(error.what());
    } catch (...) {
        return thrown("");
    }
}

}  // namespace judge

int main() {
    // What was printed before a crash is the best clue to it.
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    std::FILE* inputs = fdopen(3, "rb");
    std::FILE* replies = fdopen(4, "wb");
    char tag = 'A';
    for (std::uint32_t length; tag == 'A' && std::fread(&length, sizeof length, 1, inputs) == 1;) {
        std::string bytes(length, '\0');
        if (std::fread(bytes.data(), 1, length, inputs) != length) return 1;
        judge::input = bytes.data();
        tag = judge::reply();
        std::cout.flush();
        length = static_cast<std::uint32_t>(judge::out.size());
        std::fputc(tag, replies);
        std::fwrite(&length, sizeof length, 1, replies);
        std::fwrite(judge::out.data(), 1, length, replies);
        std::fflush(replies);
    }
}

using namespace std;

#define main the_solutions_own_main
#include "judge_call.inc"
