//! Solutions in LeetCode's form, which a harness in their own language calls.

use super::*;

const LIST: &str = "Option<Box<ListNode>>";
const TREE: &str = "Option<Rc<RefCell<TreeNode>>>";

/// Solutions to the problems below. In `nodes` and `counter`, `@` stands for a statement on line 3.
struct Language {
    extension: &'static str,
    /// Prints, and uses names that it does not import. It is wrong if anything is kept between calls.
    mixed: &'static str,
    nodes: &'static str,
    counter: &'static str,
    throws: &'static str,
    loops_back: &'static str,
    recurses: &'static str,
    /// `doubleIt`, with a parameter too many.
    misdeclared: &'static str,
}

const PYTHON: Language = Language {
    extension: "py",
    mixed: "calls = []
class Solution:
    def mixUp(self, grid: List[List[str]], words, big, real, flags) -> None:
        print('trying'); calls.append(1)
        grid[0][0] = deque(words)[-1][0]
        grid.append([str(big % 10 + floor(real) + sum(flags) + pow(len(calls), 1, 9))])
if __name__ == '__main__': raise SystemExit(1)",
    nodes: "def join(head, root):
    root = TreeNode(head.next.val, root)
    @
    return root",
    counter: "class TallyUp:
    def addAll(self, values):
        @
        self.sum += sum(values)
    def __init__(self, start): self.sum = start
    def total(self): return self.sum",
    throws: "[][0]",
    loops_back: "root.right = root",
    recurses: "join(head, root)",
    misdeclared: "class Solution:\n    def doubleIt(self, x, y): return x",
};

const CPP: Language = Language {
    extension: "cpp",
    mixed: "#include <queue>
int calls = 0;
class Solution { public:
    void mixUp(vector<vector<char>>& grid, const vector<string>& words, long long big, double real, vector<bool> flags) {
        cout << \"trying\"; std::tuple<int> once{++calls};
        grid[0][0] = words.back()[0];
        grid.push_back({char('0' + big % 10 + floor(real) + count(flags.begin(), flags.end(), true) + get<0>(once))});
    }
};
int main() { return 1; }",
    nodes: "TreeNode* join(ListNode* head, TreeNode* root, int unused = 0) {
    root = new TreeNode(head->next->val, root, nullptr);
    @;
    return root; }",
    counter: "class TallyUp { long long sum; public:
    void addAll(vector<int>& values) {
        @;
        sum += accumulate(values.begin(), values.end(), 0); }
    TallyUp(int start) : sum(start) {}
    int total() { return sum; } };",
    throws: "vector<int>().at(0)",
    loops_back: "root->right = root",
    recurses: "volatile char big[999]; big[0] = 1; root->right = join(head, root); big[1] = big[0]",
    misdeclared: "class Solution { public: int doubleIt(int x, int y) { return x; } };",
};

const JAVA: Language = Language {
    extension: "java",
    mixed: "package mine;
class Solution {
    static int calls;
    public void mixUp(List<List<Character>> grid, String[] words, long big, double real, List<Boolean> flags) {
        System.out.println(\"trying\");
        Supplier<Pair<String, Integer>> last = () -> new Pair<>(words[words.length - 1], ++calls);
        grid.get(0).set(0, last.get().getKey().charAt(0));
        long set = flags.stream().filter(flag -> flag).collect(Collectors.counting());
        grid.add(List.of((char) ('0' + big % 10 + (int) real + set + calls)));
    }
    public static void main(String[] args) { System.exit(1); }
}",
    nodes: "public class Trees { static TreeNode join(ListNode head, TreeNode root) {
    root = new TreeNode(head.next.val, root, null);
    @;
    return root; } }",
    counter: "class TallyUp { int sum;
    public void addAll(int[] values) {
        @;
        sum += IntStream.of(values).sum(); }
    public TallyUp(int start) { sum = start; }
    public int total() { return sum; } }",
    throws: "List.of().get(0)",
    loops_back: "root.right = root",
    recurses: "join(head, null)",
    misdeclared: "class Solution { int doubleIt(int x, int y) { return x; } }",
};

const JAVASCRIPT: Language = Language {
    extension: "js",
    mixed: "let calls = 0;
export default function mixUp(grid, words, big, real, flags) {
    console.log('trying'); leaked = typeof leaked === 'undefined' ? ++calls : 5;
    grid[0][0] = [...words.at(-1)][0];
    grid.push([String(big % 10 + Math.floor(real) + flags.filter(Boolean).length + leaked)]);
}",
    nodes: "const join = (head, root) => {
    root = new TreeNode(head.next.val, root);
    @;
    return root; };",
    counter: "var TallyUp = function(start) { this.sum = start; };
TallyUp.prototype.addAll = function(values) {
    @;
    for (const value of values) this.sum += value; };
TallyUp.prototype.total = function() { return this.sum; };",
    throws: "null.first",
    loops_back: "root.right = root",
    recurses: "join(head, null)",
    misdeclared: "var doubleIt = 5;",
};

const KOTLIN: Language = Language {
    extension: "kt",
    mixed: "var calls = 0
class Solution {
    fun mixUp(grid: MutableList<CharArray>, words: List<String>, big: Long, real: Double, flags: BooleanArray) {
        println(PriorityQueue<Int>())
        grid[0][0] = ArrayDeque(words).removeLastOrNull()!![0]
        grid.add(charArrayOf('0' + (big % 10 + floor(real).toInt() + flags.count { it } + ++calls).toInt()))
    }
}
fun main() { error(1) }",
    nodes: "fun join(head: ListNode?, below: TreeNode?): TreeNode? {
    val root = TreeNode(head!!.next!!.`val`).apply { left = below }
    @
    return root }",
    counter: "class TallyUp(var sum: Int) {
    fun addAll(values: IntArray) {
        @
        sum += values.sum() }
    fun total() = sum }",
    throws: "listOf(1)[5]",
    loops_back: "root.right = root",
    recurses: "join(head, null)",
    misdeclared: "class Solution { fun doubleIt(x: Int, y: Int) = x }",
};

impl Language {
    fn judged(&self, kit: &Kit, code: &str) -> Value {
        judged(kit, &format!("a.{}", self.extension), code)
    }

    fn starter_fails_as_unwritten(&self, kit: &Kit) {
        let settings = kit.read("problems/p/problem.toml");
        kit.write(
            "problems/p/problem.toml",
            format!("languages = ['{}']\n{settings}", self.extension),
        );
        kit.run("start p").exits(0).never_says("JSON");
        assert_verdict(&kit.json("check", 1)["results"][0], "RE", "threw an exception");
    }

    fn passes_values_and_keeps_no_state(&self) {
        let kit = Kit::with(
            "fn mix_up(grid: &mut Vec<Vec<char>>, words: Vec<String>, big: i64, real: f64, flags: Vec<bool>)",
            "",
            &[],
        );
        let row = |big: u8| {
            let input = format!(
                "grid = [['a', 'b']], words = ['é', 'z'], big = 900000000{big}, real = 1.5, flags = [true, false]"
            );
            format!("{{ input = {{ {input} }}, expected = [['z', 'b'], ['{}']] }}", big + 3)
        };
        kit.write(
            "cases/p/main.toml",
            format!("[[generated]]\nwritten = [{}]", [1, 2, 3].map(row).join(", ")),
        );
        assert_verdict(&self.judged(&kit, self.mixed), "AC", "");
        self.starter_fails_as_unwritten(&kit);
    }

    fn passes_nodes_and_names_each_failure(&self) {
        let case = ("head = [1, 2], root = [3, {}, 4]", "[2, 3, {}, {}, 4]");
        let kit = Kit::with(
            &format!("fn join(head: {LIST}, root: {TREE}) -> {TREE}"),
            "[limits]\nmemory_mib = 32\ntime_ms = 5000",
            &[case],
        );
        let with = |statement| self.judged(&kit, &self.nodes.replace('@', statement));
        assert_verdict(&with(""), "AC", "");
        assert_verdict(&with(self.loops_back), "WA", "cycle");
        let overflowed = with(self.recurses);
        assert!(overflowed["message"].as_str().unwrap().contains("stack overflow"), "{overflowed}");
        let line = if self.extension == "cpp" {
            String::new()
        } else {
            format!(" at a.{}:3", self.extension)
        };
        assert_verdict(&with(self.throws), "RE", &format!("threw an exception{line}:"));
        let broken = with("])");
        assert_verdict(&broken, "CE", &format!("a.{}", self.extension));
        assert!(!broken["message"].as_str().unwrap().contains("judge_"), "{broken}");
    }

    fn drives_a_class(&self) {
        let kit = Kit::empty();
        let methods = "['fn new(start: i32) -> Self', 'fn add_all(&mut self, values: Vec<i32>)', 'fn total(&self) -> i32']";
        kit.write(
            "problems/p/problem.toml",
            format!("kind = 'class'\ntype = 'TallyUp'\nmethods = {methods}"),
        );
        let calls = "calls = [['new', 1], ['total'], ['add_all', [2, 3]], ['total']]";
        kit.write("cases/p/main.toml", case_file(&[(calls, "[{}, 1, {}, 6]")]));
        assert_verdict(&self.judged(&kit, &self.counter.replace('@', "")), "AC", "");
        assert_verdict(
            &self.judged(&kit, &self.counter.replace('@', self.throws)),
            "RE",
            "add_all(vec![2, 3]) // threw",
        );
        self.starter_fails_as_unwritten(&kit);
    }

    fn shows_what_is_wanted(&self) {
        let kit = Kit::with("fn double_it(x: i32) -> i32", "", &[("x = 1", "2")]);
        let misspelt = self.judged(&kit, &self.misdeclared.replace("doubleIt", "doubleTi"));
        assert_verdict(&misspelt, "CE", "is `doubleTi` a misspelling");
        for result in [misspelt, self.judged(&kit, self.misdeclared)] {
            let (_, wanted) = result["message"]
                .as_str()
                .unwrap()
                .split_once("the problem asks for:")
                .unwrap_or_else(|| panic!("{result}"));
            assert!(wanted.contains("doubleIt"), "{result}");
        }
    }

    fn accepts_the_knight_and_diagnoses_pruning_at_zero(&self) {
        let kit = Kit::bundled(KNIGHT);
        kit.shell(&format!("rm cases/{KNIGHT}/limits.toml cases/{KNIGHT}/quadrants.toml"));
        kit.write(&format!("cases/{KNIGHT}/generated.toml"), "[[generated]]\nsmallest = 30");
        let right =
            kit.read(&format!("problems/{KNIGHT}/approaches/half_bounded.{}", self.extension));
        let file = format!("solutions/minimum_knight_moves.{}", self.extension);
        kit.write(&file, &right).run("check").exits(0);
        kit.write(&file, right.replace(">= -2", ">= 0"))
            .run("check")
            .exits(1)
            .says("match those of a known mistake (prune_at_zero)");
    }

    fn is_called(&self) {
        if has(&[self.extension]) {
            self.passes_values_and_keeps_no_state();
            self.passes_nodes_and_names_each_failure();
            self.drives_a_class();
            self.shows_what_is_wanted();
            self.accepts_the_knight_and_diagnoses_pruning_at_zero();
        }
    }
}

#[test]
fn python_is_called() {
    PYTHON.is_called();
}

#[test]
#[ignore = "C++ compiles slowly"]
fn cpp_is_called() {
    CPP.is_called();
}

#[test]
#[ignore = "slow; .ci/run includes it"]
fn java_is_called() {
    JAVA.is_called();
}

#[test]
fn javascript_is_called() {
    JAVASCRIPT.is_called();
}

#[test]
#[ignore = "Kotlin compiles slowly"]
fn kotlin_is_called() {
    KOTLIN.is_called();
}

#[test]
fn an_answer_of_another_type_is_wrong_and_is_shown() {
    let kit = Kit::doubling("");
    for (file, code, shown) in [
        ("a.py", "def double(x): print(2 * x)", "None"),
        ("a.py", "def double(x): return 2 * x + 2 ** 32", "4294967298"),
        ("a.js", "const double = (x) => `${2 * x}`", "'2'"),
        ("a.js", "const double = (x) => 2 * x + 0.5", "2.5"),
    ] {
        if has(&[&file[2..]]) {
            assert_verdict(
                &judged(&kit, file, code),
                "WA",
                &format!("returned {shown}, which does not fit"),
            );
        }
    }
}
