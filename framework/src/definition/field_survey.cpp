#include "definition/field_survey.hpp"

#include "mote/detail/spelling.hpp"
#include "mote/detail/type_names.hpp"
#include "mote/error.hpp"

#include <cmath>

namespace mote::detail {
namespace {

std::string outOfRange(bool tooLow, const FieldInfo& info, const std::string& value) {
    const float bound = tooLow ? info.min : info.max;
    const bool whole = bound == std::floor(bound) && std::abs(bound) < limits::magnitude;
    return std::string{tooLow ? "must be at least " : "must be at most "} +
           (whole ? std::to_string(static_cast<std::int64_t>(bound)) : spell(bound)) + ", not " + value;
}

template <class... Known>
void describeIfKnown(Fields& fields, std::string_view name, const Value& value) {
    const auto visit = [&]<class T>(const T* object) {
        if (object != nullptr) {
            T copy = *object;
            fields(name, copy);
        }
    };
    (visit(value.as<Known>()), ...);
}

/// What is wrong with the numbers, to follow their name; empty if they are in range.
std::string rangeProblem(const Numbers& value, const FieldInfo& info) {
    for (std::size_t c = 0; c < value.count; ++c) {
        if (std::isnan(value[c])) {
            return "must be a number, not NaN";
        }
        if (value[c] < info.min || value[c] > info.max) {
            return outOfRange(value[c] < info.min, info, spell(value[c]));
        }
    }
    return {};
}

} // namespace

void checkRange(std::string_view name, const Numbers& value, const FieldInfo& info) {
    if (const std::string problem = rangeProblem(value, info); !problem.empty()) {
        throw Error{std::string{name} + ' ' + problem};
    }
}

void checkPose(const Pose& pose) {
    checkRange("the pose's position", pose.position);
    checkRange("the pose's rotation", pose.rotation);
    checkRange("the pose's scale", Vec3{pose.scale.x, pose.scale.y, pose.scale.z});
    checkRange("the pose's tilt", pose.tilt);
}

void checkQuality(float quality) {
    checkRange("the quality", quality, {.min = 0, .max = 1});
}

void FieldSurvey::check(std::string_view name, const Value& value) {
    if (value.isNumeric()) {
        Numbers numbers = value.numbers();
        onNumbers(name, numbers, false, parameterInfo(name));
    } else {
        describeIfKnown<Texture, Sheet, Blend, Sort, Style, Material, Band>(*this, name, value);
    }
}

void FieldSurvey::onNumbers(std::string_view name, Numbers& value, bool /*resizable*/, const FieldInfo& info) {
    const std::string problem = rangeProblem(value, info);
    require(problem.empty(), name, problem);
}

void FieldSurvey::onInteger(std::string_view name, std::int64_t& value, const FieldInfo& info) {
    const auto number = static_cast<double>(value);
    if (number < info.min || number > info.max) {
        onProblem(name, outOfRange(number < info.min, info, std::to_string(value)));
    }
}

void FieldSurvey::onChoice(std::string_view name, std::size_t& index, std::span<const std::string_view> choices,
                           const FieldInfo& /*info*/) {
    require(index < choices.size(), name, "is none of its choices");
}

void FieldSurvey::onGroup(std::string_view name, Visit members, const FieldInfo& /*info*/) {
    const std::size_t length = m_prefix.size();
    m_prefix = field(name) + '/';
    members(*this);
    m_prefix.resize(length);
}

void FieldSurvey::onSequence(std::string_view name, const Sequence& sequence, const FieldInfo& /*info*/) {
    for (std::size_t index = 0; index < sequence.size; ++index) {
        sequence.element(*this, std::string{name} + (sequence.isOptional ? "" : '/' + std::to_string(index)), index);
    }
}

void FieldSurvey::onPart(std::string_view name, Part& part, const FieldInfo& info) {
    require(static_cast<bool>(part), name, "must be given");
    if (part) {
        onGroup(name, [&](Fields&) { inspect(part); }, info);
    }
}

void FieldSurvey::inspect(Part& part) {
    const std::size_t problemsBefore = problems.size();
    sharesBatches &= modelOf(part).hooks().sharesBatches;
    part.describe(*this);
    if (problems.size() == problemsBefore && modelOf(part).prepare()) {
        FieldSurvey afterwards; // A rule may be about what was prepared.
        afterwards.m_prefix = m_prefix;
        part.describe(afterwards);
        problems.insert(problems.end(), afterwards.problems.begin(), afterwards.problems.end());
    }
}

void FieldSurvey::onInput(std::string_view name, AnyInput& input, const FieldInfo& info) {
    const std::size_t problemsBefore = problems.size();
    Fields::onInput(name, input, info);
    inputs.push_back({&input, field(name), info});
    if (problems.size() > problemsBefore) {
        return;
    }
    if (auto extent = input.extent()) {
        if (input.components != 0 && !widensTo(extent->min.count, input.components)) {
            onProblem(name, "must be a " + numericTypeName(input.components) + ", not a " +
                                numericTypeName(extent->min.count));
        } else if (input.distribution) {
            onNumbers(name, rangeProblem(extent->min, info).empty() ? extent->max : extent->min, false, info);
        }
    }
}

void FieldSurvey::onPort(std::string_view name, AnyPort& port, const FieldInfo& info) {
    require(port.access == Access::own || !port.parameter.empty(), name, "must name a parameter");
    ports.push_back({&port, field(name), info.birthOnly});
}

void FieldSurvey::onRaises(std::string_view name, Raises& event, const FieldInfo& /*info*/) {
    require(!event.event.empty(), name, "must name an event");
    require(event.event != event::born && event.event != event::died, name, "must not be an event of the system's own");
    raised.push_back({&event, field(name), false});
}

void FieldSurvey::onFollows(std::string_view name, Follows& event, const FieldInfo& /*info*/) {
    followed.push_back({&event, field(name), false});
}

void FieldSurvey::onState(std::string_view name, AnyState& state) {
    states.push_back({&state, field(name), false});
}

void FieldSurvey::onProblem(std::string_view name, std::string_view message) {
    problems.push_back({field(name), field(name) + ' ' + std::string{message}});
}

} // namespace mote::detail
