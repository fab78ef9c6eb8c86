#include "model/offers.hpp"

#include "model/roles.hpp"
#include "mote/detail/spelling.hpp"
#include "mote/effectors.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <sstream>

namespace mote::editor {
namespace {

constexpr std::array likelySubjects{param::lifetime.name,     param::size.name,          param::color.name,
                                    param::alpha.name,        param::angle.name,         param::scale.name,
                                    param::emissionRate.name, param::normalizedAge.name, param::age.name,
                                    param::speed.name,        param::time.name};

void makeRandom(StartValue& start, const Subject& subject) {
    Range range{subject.value, subject.value};
    widen(range, parameterInfo(subject.name));
    if (subject.name == param::angle.name) {
        start.value = Range{0, 360};
    } else if (subject.value.count == componentCount<Color>) {
        start.value = Between{subject.value, subject.value.as<Color>() * Color{1, 0.6f, 0.2f}};
    } else if (subject.value.count == 1) {
        start.value = range.min != range.max ? range : Range{0, 1};
    }
}

/// What is 0 cannot be multiplied, so it rises. Anything else falls.
void makeSlope(Animate& animate, const Subject& subject) {
    Numbers& last = animate.curve.keys.back().value;
    if (subject.value == Numbers{0}) {
        animate.mode = Combine::add;
        animate.curve = {0, subject.name == param::angle.name ? 180 : 1};
    } else if (last.count == 1 || last.count == componentCount<Color>) {
        last.values[last.count - 1] = 0;
    }
}

/// What artists call some effectors and parameters.
std::string usualNamesOf(std::string_view name) {
    constexpr auto usual = std::to_array<std::pair<std::string_view, const char*>>(
        {{param::alpha.name, "alpha opacity transparency"},
         {param::color.name, "colour tint gradient ramp"},
         {param::angle.name, "rotation"},
         {param::lifetime.name, "life duration"},
         {Fade::name, "alpha opacity"},
         {Spin::name, "rotate rotation"},
         {Turbulence::name, "noise"},
         {Wander::name, "noise"},
         {Animate::name, "curve"},
         {StartValue::name, "random initial"},
         {StartVelocity::name, "speed direction"},
         {Drag::name, "friction damping"},
         {StartPosition::name, "spawn circle disc ring box line cone area"},
         {Flipbook::name, "animation"}});
    const auto found = std::ranges::find(usual, name, &std::pair<std::string_view, const char*>::first);
    return found != usual.end() ? ' ' + std::string{found->second} : "";
}

bool hasEveryWord(std::string_view title, std::string_view query) {
    std::istringstream words{detail::lowerCase(query)};
    return std::all_of(
        std::istream_iterator<std::string>{words}, {},
        [lower = detail::lowerCase(title)](const std::string& word) { return lower.find(word) != std::string::npos; });
}

template <class Rank>
std::vector<Effector> inOrder(const std::multimap<Rank, Effector>& ranked) {
    std::vector<Effector> effectors;
    std::ranges::transform(ranked, std::back_inserter(effectors), [](const auto& each) { return each.second; });
    return effectors;
}

} // namespace

std::vector<Effector> effectorTypesOf(const Library& library) {
    std::multimap<Role, Effector> effectors;
    for (const Part& type : library.types()) {
        if (Effector effector; type.kind() == Part::Kind::effector) {
            static_cast<Part&>(effector) = type;
            effectors.emplace(roleOf(effector), effector);
        }
    }
    return inOrder(effectors);
}

bool allows(const Parameter& parameter, Access access) {
    return access == Access::read || access == Access::before ||
           (isSettable(parameter) && (access != Access::modify || parameter.name != param::lifetime.name));
}

bool isLikely(const Subject& subject, const Parameter& parameter) {
    return std::ranges::count(likelySubjects, subject.name) > 0 ||
           (subject.name == parameter.name && parameter.kind != Parameter::Kind::standard);
}

bool needsSubject(Effector type) {
    const AnyPort* port = subjectOf(type);
    return port != nullptr && port->parameter.empty();
}

Effector aimedAt(Effector type, const Subject& subject) {
    AnyPort& port = *subjectOf(type);
    port.parameter = subject.name;
    fillOpenFields([&](Fields& f) { type.describe(f); }, neutralValue(port, subject));
    if (auto* start = type.as<StartValue>()) {
        makeRandom(*start, subject);
    } else if (auto* animate = type.as<Animate>()) {
        makeSlope(*animate, subject);
    } else if (auto* formula = type.as<Formula>()) {
        formula->formula = spelledInFormula(subject);
    }
    return type;
}

void widen(Range& range, const FieldInfo& info) {
    for (std::size_t c = 0; c < range.min.count && range.min.count != componentCount<Color>; ++c) {
        const float quarter = std::isfinite(range.min[c]) ? std::abs(range.min[c]) / 4 : 0;
        range.min.values[c] = std::max(range.min[c] - quarter, info.min);
        range.max.values[c] = std::min(range.max[c] + quarter, info.max);
    }
}

std::vector<Effector> findEffectors(std::string_view query, const std::vector<Parameter>& scope,
                                    const Library& library) {
    std::multimap<std::tuple<bool, bool, bool, std::size_t>, Effector> matches;
    const std::string start = detail::lowerCase(query.substr(0, query.find(' ')));
    const auto consider = [&](const std::string& title, const std::string& names, std::string_view help, bool isCommon,
                              FunctionRef<Effector()> make) {
        if (hasEveryWord(title + names + ' ' + std::string{help}, query)) {
            matches.emplace(std::tuple{!hasEveryWord(title + names, query),
                                       !detail::lowerCase(title).starts_with(start), !isCommon, title.size()},
                            make());
        }
    };
    for (Effector& type : effectorTypesOf(library)) {
        const std::string name{type.name()};
        if (!needsSubject(type)) {
            consider(name, usualNamesOf(name), type.help(), true, [&] { return type; });
            continue;
        }
        const Access access = subjectOf(type)->access;
        for (const Parameter& parameter : scope) {
            for (const Subject& subject : allows(parameter, access) ? subjectsOf(parameter) : std::vector<Subject>{}) {
                consider(name + ' ' + subject.name, usualNamesOf(name) + usualNamesOf(subject.name), {},
                         isLikely(subject, parameter), [&] { return aimedAt(type, subject); });
            }
        }
    }
    return inOrder(matches);
}

} // namespace mote::editor
