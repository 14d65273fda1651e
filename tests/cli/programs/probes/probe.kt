import java.io.File
import java.io.IOException

@Volatile var kept: Any? = null

fun deep(n: Long): Long = if (n == 0L) 0 else deep(n - 1) + 1

fun fill(mib: Long): Boolean {
    kept = LongArray(minOf(mib shl 17, Int.MAX_VALUE - 8L).toInt()) { 1 }
    return true
}

fun act(what: String, target: String): Boolean {
    when (what) {
        "read" -> File(target).readText()
        "list" -> return File(target).list() != null
        "write" -> File(target).writeText("x")
        "connect" -> java.net.Socket("127.0.0.1", target.toInt())
        "spawn" -> ProcessBuilder(target).start().waitFor()
        "signal" -> return ProcessHandle.of(target.toLong()).map { it.destroy() }.orElse(false)
        "environment" -> return System.getenv(target) != null
        "echo" -> return target == "é€"
        "recurse" -> return deep(target.toLong()) > 0
        "thread" -> {
            kotlin.concurrent.thread { kept = deep(100_000) }.join()
            return kept != null
        }
        "fill" -> fill(target.toLong())
        "churn" -> repeat(1000) { fill(1) }
        "spin" -> while (true) kept = null
        "sleep" -> Thread.sleep(60_000)
        "flood" -> repeat(10_000_000) { println(target) }
        "exit" -> kotlin.system.exitProcess(3)
        else -> error("on purpose") // crash
    }
    return true
}

fun main() {
    val (what, target) = readln().split(" ", limit = 2)
    println(if (try { act(what, target) } catch (denied: IOException) { false }) "yes" else "no")
}
