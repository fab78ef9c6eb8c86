#include "json_patch.hpp"

#include "json_tokens.hpp"
#include "mote/detail/spelling.hpp"
#include "json/json_text.hpp"

#include <array>
#include <functional>
#include <unordered_map>
#include <utility>

namespace mote::detail {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::size_t skipValue(std::string_view text, std::size_t offset) {
    for (int depth = 0;; offset = skipTrivia(text, offset)) {
        const char token = text[offset];
        depth += token == '{' || token == '[' ? 1 : 0;
        depth -= token == '}' || token == ']' ? 1 : 0;
        offset = skipToken(text, offset);
        if (depth == 0) {
            return offset;
        }
    }
}

/// Where the line that holds `offset` ends, if only white space and comments follow on it; or else `offset`.
std::size_t endOfRemarks(std::string_view text, std::size_t offset) {
    for (std::size_t next = offset;;) {
        next = text.find_first_not_of(" \t", next);
        if (text.substr(next, 2) == "/*") {
            next = text.find("*/", next + 2) + 2;
        } else if (text.substr(next, 2) == "//") {
            return text.find_first_of("\r\n", next);
        } else {
            return text[next] == '\r' || text[next] == '\n' ? next : offset;
        }
    }
}

/// A member or an element, with the comments that belong to it.
struct Item {
    std::string lead;  ///< From the previous item up to this one.
    std::string label; ///< A member's key, up to its value.
    std::string value;
    std::string gap{};    ///< Between the value and its comma.
    std::string remark{}; ///< The rest of its line.
    std::string key{};
    bool wasFirst = false;
};

/// An object or a list, cut into its items.
class Container {
public:
    explicit Container(std::string_view text) : m_brackets{text.front(), text.back()} {
        std::size_t offset = endOfRemarks(text, 1);
        m_opening = text.substr(1, offset - 1);
        const auto takeUntil = [&](std::size_t end) {
            const std::size_t start = std::exchange(offset, end);
            return std::string{text.substr(start, end - start)};
        };
        while (skipTrivia(text, offset) + 1 < text.size()) {
            Item& item = items.emplace_back();
            item.lead = takeUntil(skipTrivia(text, offset));
            if (isObject()) {
                const std::size_t keyEnd = skipToken(text, offset);
                item.key = JsonIn::parse(text.substr(offset, keyEnd - offset)).get<std::string>();
                item.label = takeUntil(skipTrivia(text, skipTrivia(text, keyEnd) + 1));
            }
            item.value = takeUntil(skipValue(text, offset));
            m_endsWithComma = text[skipTrivia(text, offset)] == ',';
            if (m_endsWithComma) {
                item.gap = takeUntil(skipTrivia(text, offset));
                ++offset;
            }
            item.remark = takeUntil(endOfRemarks(text, offset));
        }
        m_closing = takeUntil(text.size() - 1);
        if (!items.empty()) {
            items.front().wasFirst = true;
            m_firstLead = items.front().lead == " " ? " " : "";
            const std::string& lead = items.back().lead;
            const std::size_t lineEnd = lead.rfind('\n');
            m_usualLead =
                lineEnd == none ? " " : lead.substr(lineEnd > 0 && lead[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd);
            m_usualLead.resize(std::min(m_usualLead.size(), m_usualLead.find_first_not_of(" \t\r\n")));
        }
    }

    [[nodiscard]] bool isObject() const noexcept { return m_brackets[0] == '{'; }

    /// Laid out as its neighbours are.
    [[nodiscard]] Item makeItem(const JsonOut& value, const std::string& key = {}) const {
        const std::string label = isObject() ? JsonOut(key).dump() + ": " : "";
        const bool hasOwnLine = m_usualLead != " ";
        std::string text;
        const std::string lines = formatJson(value, hasOwnLine ? 1 : -1, m_usualLead.size() + label.size());
        for (std::size_t at = 0; at < lines.size(); ++at) {
            text += lines[at] == '\n' ? m_usualLead : std::string(1, lines[at]);
            at += lines[at] == '\n' ? 2U : 0U; // The lead stands for the formatter's first level of indentation.
        }
        return {.lead = m_usualLead, .label = label, .value = text, .key = key};
    }

    [[nodiscard]] std::string text() const {
        std::string whole = m_brackets[0] + m_opening;
        bool isInRemark = endsInLineComment(m_opening);
        const auto append = [&](const std::string& lead) {
            whole += isInRemark && !lead.starts_with('\n') && !lead.starts_with('\r') ? '\n' + lead : lead;
        };
        for (const Item& item : items) {
            // On one line, the first has no space before it and the others have.
            const bool isFirst = &item == &items.front();
            const bool isPlain = (item.lead.empty() || item.lead == " ") && isFirst != item.wasFirst;
            append(isPlain ? (isFirst ? m_firstLead : m_usualLead) : item.lead);
            whole += item.label + item.value + item.gap + (&item != &items.back() || m_endsWithComma ? "," : "") +
                     item.remark;
            isInRemark = endsInLineComment(item.remark);
        }
        append(m_closing);
        return whole + m_brackets[1];
    }

    std::vector<Item> items;

private:
    static bool endsInLineComment(const std::string& remark) { return remark.find("//") != none; }

    std::array<char, 2> m_brackets;
    std::string m_opening; ///< The rest of the opening bracket's line.
    std::string m_closing;
    std::string m_firstLead;
    std::string m_usualLead = " ";
    bool m_endsWithComma = false;
};

std::string patchValue(std::string_view text, const JsonChange& change);

const JsonOut* memberOf(const JsonOut* object, const std::string& key) {
    return object != nullptr && object->is_object() && object->contains(key) ? &object->at(key) : nullptr;
}

void patchMembers(Container& object, const JsonChange& change) {
    const auto find = [&](const std::string& key) {
        const auto exact = std::ranges::find(object.items, key, &Item::key);
        const auto isMisspelt = [&](const Item& item) {
            return equalsIgnoringCase(item.key, key) && !change.before.contains(item.key) &&
                   !change.after.contains(item.key);
        };
        return exact != object.items.end() ? exact : std::ranges::find_if(object.items, isMisspelt);
    };
    for (const auto& [key, value] : change.before.items()) {
        if (const auto item = find(key); item != object.items.end() && !change.after.contains(key)) {
            object.items.erase(item);
        }
    }
    for (const auto& [key, value] : change.after.items()) {
        const JsonOut* before = memberOf(&change.before, key);
        const JsonOut* brief = memberOf(change.brief, key);
        if (before != nullptr && *before == value) {
            continue;
        }
        const JsonOut nothing = value.is_object() ? JsonOut::object() : JsonOut{};
        if (const auto item = find(key); item == object.items.end()) {
            object.items.push_back(object.makeItem(brief != nullptr ? *brief : value, key));
        } else if (value.is_null()) {
            object.items.erase(item);
        } else {
            item->value = patchValue(item->value, {before != nullptr ? *before : nothing, value, brief});
        }
    }
}

/// What makes two elements the same thing, before and after a change.
JsonOut identityOf(const JsonOut& element) {
    return element.is_object() ? JsonOut::array({element.value("type", JsonOut{}), element.value("name", JsonOut{})})
                               : JsonOut{};
}

/// The same for 1 and 1.0, which are equal. `std::hash` tells them apart.
struct HashOfValue {
    std::size_t operator()(const JsonIn& json) const {
        if (json.is_primitive()) {
            return json.is_number() ? std::hash<float>{}(json.get<float>()) : std::hash<JsonIn>{}(json);
        }
        constexpr std::size_t prime = 1'000'003;
        std::size_t hash = 0;
        for (const JsonIn& element : json) {
            hash = hash * prime + (*this)(element);
        }
        return hash;
    }
};

/// For each element after the change, its index before it, or `none`.
std::vector<std::size_t> matchElements(const JsonChange& change) {
    const std::size_t count = change.after.size();
    std::vector<std::size_t> sources(count, none);
    std::vector<bool> isTaken(change.before.size());
    const auto match = [&](std::size_t to, std::size_t from) {
        sources[to] = from;
        isTaken[from] = true;
    };
    // Pairs the free elements that have the same key, in their order. A key of null pairs nothing.
    const auto matchBy = [&](const auto& keyOf) {
        // In a `JsonIn`, the order of members makes no difference.
        std::unordered_map<JsonIn, std::vector<std::size_t>, HashOfValue> unmatched;
        for (std::size_t from = isTaken.size(); from-- > 0;) {
            if (!isTaken[from]) {
                unmatched[JsonIn(keyOf(change.before[from]))].push_back(from);
            }
        }
        for (std::size_t to = 0; to < count; ++to) {
            const auto alike = sources[to] == none ? unmatched.find(JsonIn(keyOf(change.after[to]))) : unmatched.end();
            if (alike != unmatched.end() && !alike->first.is_null() && !alike->second.empty()) {
                match(to, alike->second.back());
                alike->second.pop_back();
            }
        }
    };
    // Numbers keep their places; larger things may have moved, with their comments.
    for (std::size_t index = 0; index < std::min(count, isTaken.size()); ++index) {
        if (!change.after[index].is_object() ||
            (count == isTaken.size() && change.before[index] == change.after[index])) {
            match(index, index);
        }
    }
    matchBy(std::identity{});
    matchBy(identityOf);
    matchBy([](const JsonOut& element) { return element.contains("type") ? JsonOut{} : JsonOut(element.is_object()); });
    return sources;
}

void patchElements(Container& list, const JsonChange& change) {
    const std::size_t count = change.after.size();
    const std::vector<std::size_t> sources = matchElements(change);
    std::vector<Item> former = std::exchange(list.items, {});
    for (std::size_t to = 0; to < count; ++to) {
        const JsonOut& brief = change.brief != nullptr && change.brief->size() == count && change.brief->is_array()
                                   ? (*change.brief)[to]
                                   : change.after[to];
        if (sources[to] == none) {
            list.items.push_back(list.makeItem(brief));
        } else {
            Item& item = list.items.emplace_back(std::move(former[sources[to]]));
            item.value = patchValue(item.value, {change.before[sources[to]], change.after[to], &brief});
        }
    }
}

std::string patchValue(std::string_view text, const JsonChange& change) {
    const auto& [before, after, brief] = change;
    if (before == after) {
        return std::string{text};
    }
    if (text.starts_with('{') && before.is_object() && after.is_object() &&
        (before.empty() || before.value("type", JsonOut{}) == after.value("type", JsonOut{}))) {
        Container object{text};
        patchMembers(object, change);
        return object.text();
    }
    if (text.starts_with('[') && before.is_array() && after.is_array()) {
        if (Container list{text}; list.items.size() == before.size()) {
            patchElements(list, change);
            return list.text();
        }
    }
    return formatJson(brief != nullptr ? *brief : after, -1, 0);
}

} // namespace

std::string patchJson(std::string_view text, const JsonChange& change) {
    const std::size_t start = skipTrivia(text, text.size() - withoutByteOrderMark(text).size());
    const std::size_t end = skipValue(text, start);
    return std::string{text.substr(0, start)}
        .append(patchValue(text.substr(start, end - start), change))
        .append(text.substr(end));
}

} // namespace mote::detail
