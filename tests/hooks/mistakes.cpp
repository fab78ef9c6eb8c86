// With MISTAKES defined, each type below has one mistake, which the compiler must explain. They share one file, and
// do without Eigen, because every compilation adds to the time of the tests.

#include "mote/part.hpp"

using mote::Batch;
using mote::Fields;

struct Correct : mote::EffectorBase {
    static constexpr auto name = "Correct";
    void describe(Fields& /*f*/) override {}
    void reset(mote::Step& /*step*/) const override {}
};
const mote::Effector correct = Correct{};

#ifdef MISTAKES

struct Nameless : mote::EffectorBase {
    void reset(mote::Step& step) const override;
};
const mote::Effector nameless = Nameless{};

struct InheritsName : Correct {
    void reset(mote::Step& step) const override;
};
const mote::Effector inheritsName = InheritsName{};

struct NotConst : mote::EffectorBase {
    static constexpr auto name = "NotConst";
    void update(Batch& batch);
};
const mote::Effector notConst = NotConst{};

struct WrongAndProtected : mote::EffectorBase {
    static constexpr auto name = "WrongAndProtected";

protected:
    void initialize(const Batch& batch) const;
};
const mote::Effector wrongAndProtected = WrongAndProtected{};

struct WrongInPlainStruct {
    static constexpr auto name = "WrongInPlainStruct";
    void describe(Fields& f);
    void endStep(mote::Step& step);
};
const mote::Effector wrongInPlainStruct = WrongInPlainStruct{};

struct Misspelt : mote::EffectorBase {
    static constexpr auto name = "Misspelt";
    void Update(Batch& batch) const;
};
const mote::Effector misspelt = Misspelt{};

struct Idle : mote::EffectorBase {
    static constexpr auto name = "Idle";
    void tick(Batch& batch) const;
};
const mote::Effector idle = Idle{};

mote::Effector throughItsBase(const mote::EffectorBase& effector) {
    return effector;
}

#endif
